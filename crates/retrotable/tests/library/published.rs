use retrotable::Extent;

use crate::{define, open, table};

#[test]
fn both_layouts_give_the_published_histograms() {
    for line in include_str!("published.txt").lines().filter(|line| !line.starts_with('#')) {
        let [sequence, goal, terms] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let terms: Vec<u64> = terms.split(',').map(|term| term.parse().unwrap()).collect();
        let puzzle = define(goal, "slide");
        let is_whole = puzzle.solvable_boards() == Some(terms.iter().sum::<u64>().into());
        assert_eq!(is_whole, sequence != "A089484");
        for extent in [Extent::Depth(terms.len() as u16 - 1)].into_iter().chain(is_whole.then_some(Extent::Complete)) {
            let table = table(&puzzle, extent);
            assert_eq!(table.histogram(), terms, "{sequence}, {extent:?}");
            table.verify().unwrap();
        }
        if sequence == "A089474" {
            assert_eq!(open("eight").histogram().unwrap(), terms);
        }
    }
}
