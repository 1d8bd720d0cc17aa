//! What a column can be to the list.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Number,
    Name,
    FamilyName,
    GivenName,
    /// It goes before the number, to tell number 1 of one homeroom from number 1 of another.
    Homeroom,
    Ignored,
    /// The teacher has to say. Until then, a student with anything in this column is refused.
    Unclear,
}

impl Role {
    /// Whether it is the name or a part of it.
    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FamilyName | Self::GivenName)
    }
}
