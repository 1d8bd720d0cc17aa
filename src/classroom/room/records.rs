//! The parts of the room that a replay of the results builds.

use crate::classroom::class::Class;
use crate::classroom::class::member::BoardRules;
use crate::classroom::people::People;
use crate::classroom::sections::Sections;
use crate::store::Change;

pub(super) struct Records {
    pub people: People,
    pub sections: Sections,
    pub class: Class,
}

impl Records {
    pub fn new(rules: BoardRules) -> Self {
        Self { people: People::default(), sections: Sections::default(), class: Class::new(rules) }
    }

    pub fn apply(&mut self, change: &Change) {
        self.people.apply(change);
        self.sections.apply(change);
        self.class.apply(change, &self.people, &self.sections);
    }
}
