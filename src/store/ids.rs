//! The numbers that rows are known by. Each kind has a type of its own (a newtype), so that one
//! cannot be passed for another.

use std::fmt;

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Serialize};

macro_rules! id {
    ($name:ident) => {
        /// Higher for what came later, across restarts too.
        #[derive(
            Clone,
            Copy,
            Debug,
            Default,
            PartialEq,
            Eq,
            PartialOrd,
            Ord,
            Hash,
            Serialize,
            Deserialize,
        )]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl ToSql for $name {
            fn to_sql(&self, cell: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(cell)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                u64::column_result(value).map(Self)
            }
        }
    };
}

id!(PlayerId);
id!(ClassId);
id!(SectionId);
id!(ExamId);

// The room gives out these three kinds of number. SQLite numbers the exams.
impl PlayerId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl ClassId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl SectionId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}
