//! The usual names of Life's objects.

use crate::life::Rule;

/// Each apgcode with its name, from about the commonest in soups to the rarest.
pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../../assets/object-names.tsv").lines();
    lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'))
}

/// With its place among them.
pub(super) fn of(apgcode: &str, rule: Rule) -> Option<(&'static str, usize)> {
    all().zip(0..).find_map(|((known, name), rank)| (rule == Rule::LIFE && known == apgcode).then_some((name, rank)))
}
