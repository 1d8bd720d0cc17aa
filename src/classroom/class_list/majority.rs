//! A guess goes by most of the rows, so that it survives a few odd ones.

/// Whether `is_true` holds for at least half of `all`.
pub fn most<T>(all: &[T], is_true: impl Fn(&T) -> bool) -> bool {
    let count = all.iter().filter(|item| is_true(item)).count();
    count * 2 >= all.len()
}
