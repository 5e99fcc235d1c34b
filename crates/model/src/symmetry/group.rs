use super::map::Symmetry;
use crate::model::Model;

/// The most symmetries in use. Each costs time in some lookups, and a star-shaped graph has factorially many.
pub const MAX_SYMMETRIES: usize = 16;

/// The symmetries with these maps of the cells, if they are a group with the identity first.
pub fn group_of(model: &Model, maps: Vec<Vec<u8>>) -> Option<Vec<Symmetry>> {
    if maps.len() > MAX_SYMMETRIES {
        return None;
    }
    let group: Vec<_> = maps.iter().map(|map| Symmetry::new(model, map.clone())).collect::<Option<_>>()?;
    let is_closed = closure(&maps)? == maps;
    (is_closed && *group.first()? == Symmetry::identity(model)).then_some(group)
}

/// Every product of `maps`, sorted, unless there are too many.
pub(super) fn closure(maps: &[Vec<u8>]) -> Option<Vec<Vec<u8>>> {
    let mut group = Vec::new();
    let mut open = maps.to_vec();
    while let Some(map) = open.pop() {
        if let Err(position) = group.binary_search(&map) {
            open.extend(maps.iter().map(|other| map.iter().map(|&cell| other[usize::from(cell)]).collect()));
            group.insert(position, map);
        }
        if group.len() > MAX_SYMMETRIES {
            return None;
        }
    }
    Some(group)
}
