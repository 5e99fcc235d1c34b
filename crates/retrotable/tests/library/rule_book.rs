//! Random definitions that use every key, each with its moves worked out naively on boards as text.

use std::collections::BTreeMap;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::{Index, select};

const BLANK: u8 = b'*';
const ANY: u8 = b'?';

/// A move as two cells, or as a turn's number twice.
pub type Step = (usize, usize);

#[derive(Clone, Debug)]
enum Gait {
    Named(&'static str),
    Listed(Vec<[i32; 2]>),
}

#[derive(Clone, Debug)]
enum Moves {
    Shared(Gait),
    /// For `a`, `b` and so on.
    ByLabel(Vec<Gait>),
    Push(Gait),
    Swap(Gait),
    /// Each turn as cycles.
    Turns(Vec<Vec<Vec<usize>>>),
}

#[derive(Clone, Debug)]
pub struct RuleBook {
    /// The row and column of each cell.
    places: Vec<[i32; 2]>,
    pub pieces: Vec<u8>,
    /// With none, `pieces` is the goal.
    patterns: Vec<Vec<u8>>,
    moves: Moves,
    wrap: Option<&'static str>,
    walls: Vec<[usize; 2]>,
}

impl Gait {
    fn any(with_riders: bool) -> impl Strategy<Value = Self> {
        let names = ["slide", "slide", "king", "knight", "rook", "bishop", "queen"];
        let named = select(names[..if with_riders { 7 } else { 4 }].to_vec()).prop_map(Self::Named);
        let steps = vec![[0, 1], [1, 0], [1, 1], [-1, 1], [0, 2], [2, 0], [1, -2]];
        prop_oneof![3 => named, 1 => prop::sample::subsequence(steps, 0..4).prop_map(Self::Listed)]
    }

    fn toml(&self) -> String {
        match self {
            Self::Named(name) => format!("{name:?}"),
            Self::Listed(steps) => format!("{steps:?}"),
        }
    }

    fn rides(&self) -> bool {
        matches!(self, Self::Named("rook" | "bishop" | "queen"))
    }

    fn steps(&self) -> Vec<[i32; 2]> {
        let has = |&[rows, columns]: &[i32; 2]| match (self, rows * rows + columns * columns) {
            (Self::Listed(steps), _) => steps.contains(&[rows, columns]) || steps.contains(&[-rows, -columns]),
            (Self::Named("slide" | "rook"), square) => square == 1,
            (Self::Named("bishop"), square) => square == 2,
            (Self::Named("knight"), square) => square == 5,
            (Self::Named(_), square) => square == 1 || square == 2,
        };
        (-2..=2).flat_map(|rows| (-2..=2).map(move |columns| [rows, columns])).filter(has).collect()
    }
}

impl Moves {
    fn any(cells: usize) -> impl Strategy<Value = Self> {
        let cycles = (Just(Vec::from_iter(0..cells)).prop_shuffle(), 2..=cells, 2..=cells)
            .prop_map(|(order, moved, length)| order[..moved].chunks(length).map(Vec::from).collect());
        prop_oneof![
            Gait::any(true).prop_map(Self::Shared),
            prop::collection::vec(Gait::any(true), cells).prop_map(Self::ByLabel),
            Gait::any(true).prop_map(Self::Push),
            Gait::any(false).prop_map(Self::Swap),
            prop::collection::vec(cycles, 1..4).prop_map(Self::Turns),
        ]
    }
}

impl RuleBook {
    pub fn any() -> impl Strategy<Value = Self> {
        let shape = select(vec![(1, 5), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]);
        let places = shape.prop_flat_map(|(rows, columns)| {
            let all: Vec<_> = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column])).collect();
            let cells = all.len() - 1..=all.len().min(8);
            prop::sample::subsequence(all, cells)
        });
        places
            .prop_flat_map(|places| (Moves::any(places.len()), Just(places), 1..=7u8, 1..=3usize))
            .prop_flat_map(|(moves, places, kinds, blanks)| Self::with_moves(moves, places, kinds, blanks))
    }

    fn with_moves(moves: Moves, places: Vec<[i32; 2]>, kinds: u8, blanks: usize) -> impl Strategy<Value = Self> {
        let cells = places.len();
        let (blanks, may_wrap) = match moves {
            Moves::Turns(_) => (0, false),
            Moves::Swap(_) => (0, true),
            Moves::Push(_) => (1, false),
            _ => (blanks.min(cells - 1), true),
        };
        let mut labels: Vec<u8> = (0..cells - blanks).map(|piece| b'a' + piece as u8 % kinds).collect();
        labels.resize(cells, BLANK);
        let arrangement = Just(labels).prop_shuffle();
        let shown = prop::collection::vec(prop::bool::weighted(0.7), cells);
        let pattern = (arrangement.clone(), shown).prop_map(|(board, shown)| {
            board.iter().zip(shown).map(|(&label, s)| if s { label } else { ANY }).collect()
        });
        let patterns = prop_oneof![Just(Vec::new()), prop::collection::vec(pattern, 1..4)];
        let wrap = select(vec![None, None, None, Some("rows"), Some("columns"), Some("both")]);
        let walls = prop::collection::vec(any::<Index>(), 0..3);
        (arrangement, patterns, wrap, walls).prop_map(move |(pieces, patterns, wrap, walls)| {
            let wrap = wrap.filter(|_| may_wrap);
            let open = Self { places: places.clone(), pieces, patterns, moves: moves.clone(), wrap, walls: Vec::new() };
            let steps = open.single_steps();
            let walls = walls.iter().filter(|_| !steps.is_empty()).map(|wall| *wall.get(&steps)).collect();
            Self { walls, ..open }
        })
    }

    pub fn toml(&self) -> String {
        let mut lines = Vec::new();
        if self.patterns.is_empty() {
            lines.push(format!("goal = {:?}", self.drawing(&self.pieces)));
        } else {
            let patterns: Vec<_> = self.patterns.iter().map(|pattern| self.drawing(pattern)).collect();
            lines.push(format!("pieces = {:?}\ngoal = {patterns:?}", self.drawing(&self.pieces)));
        }
        lines.extend(self.pieces.contains(&BLANK).then(|| "blank = '*'".into()));
        lines.extend(self.wrap.map(|wrap| format!("wrap = {wrap:?}")));
        lines.extend((!self.walls.is_empty()).then(|| format!("walls = {:?}", self.walls)));
        lines.push(self.moves_as_toml());
        lines.join("\n")
    }

    fn moves_as_toml(&self) -> String {
        match &self.moves {
            Moves::Shared(gait) => format!("moves = {}", gait.toml()),
            Moves::Push(gait) => format!("push = true\nmoves = {}", gait.toml()),
            Moves::Swap(gait) => format!("swap = true\nmoves = {}", gait.toml()),
            Moves::ByLabel(gaits) => {
                let mut table = "[moves]".to_owned();
                for (gait, label) in gaits.iter().zip(b'a'..).filter(|(_, label)| self.pieces.contains(label)) {
                    write!(table, "\n{} = {}", label as char, gait.toml()).unwrap();
                }
                table
            }
            Moves::Turns(turns) => {
                let mut table = "[turns]".to_owned();
                // Names that are out of order show that it is the definition's order that counts.
                for (cycles, name) in turns.iter().zip(["x", "b", "m"]) {
                    write!(table, "\n{name} = {cycles:?}").unwrap();
                }
                table
            }
        }
    }

    fn drawing(&self, labels: &[u8]) -> String {
        let label = |place| self.cell_at(place).map_or('#', |cell| labels[cell] as char);
        let row = |row| (0..self.side(1)).map(|column| label([row, column])).collect::<String>() + "\n";
        (0..self.side(0)).map(row).collect()
    }

    fn side(&self, axis: usize) -> i32 {
        self.places.iter().map(|place| place[axis] + 1).max().unwrap()
    }

    fn cell_at(&self, place: [i32; 2]) -> Option<usize> {
        self.places.iter().position(|&other| other == place)
    }

    pub fn has_turns(&self) -> bool {
        matches!(self.moves, Moves::Turns(_))
    }

    pub fn is_goal(&self, board: &[u8]) -> bool {
        let matches =
            |pattern: &Vec<u8>| pattern.iter().zip(board).all(|(wanted, found)| [ANY, *found].contains(wanted));
        if self.patterns.is_empty() { board == self.pieces } else { self.patterns.iter().any(matches) }
    }

    /// Each move that changes the board, in order, with the board after it.
    pub fn moves(&self, board: &[u8]) -> BTreeMap<Step, Vec<u8>> {
        let mut moves: BTreeMap<_, _> = match &self.moves {
            Moves::Turns(turns) => turned(turns, board),
            _ => (0..board.len()).flat_map(|cell| self.moves_from(board, cell)).collect(),
        };
        moves.retain(|_, next| next != board);
        moves
    }

    fn gait_of(&self, label: u8) -> Option<&Gait> {
        match &self.moves {
            _ if label == BLANK => None,
            Moves::ByLabel(gaits) => Some(&gaits[usize::from(label - b'a')]),
            Moves::Shared(gait) | Moves::Push(gait) | Moves::Swap(gait) => Some(gait),
            Moves::Turns(_) => None,
        }
    }

    fn single_steps(&self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for step in self.pieces.iter().filter_map(|&label| self.gait_of(label)).flat_map(Gait::steps) {
            pairs.extend((0..self.places.len()).filter_map(|from| Some([from, *self.line(from, step).first()?])));
        }
        pairs
    }

    fn moves_from(&self, board: &[u8], from: usize) -> Vec<(Step, Vec<u8>)> {
        let Some(gait) = self.gait_of(board[from]) else { return Vec::new() };
        let exchanged = |to: usize| {
            let mut next = board.to_vec();
            next.swap(from, to);
            next
        };
        let mut moves = Vec::new();
        for step in gait.steps() {
            let line = self.line(from, step);
            let reach = if gait.rides() { line.len() } else { 1 };
            match self.moves {
                Moves::Swap(_) => moves.extend(line.first().map(|&to| ((from.min(to), from.max(to)), exchanged(to)))),
                Moves::Push(_) => moves.extend(pushed(board, from, &line)),
                _ => {
                    let free = line.iter().take(reach).take_while(|&&to| board[to] == BLANK);
                    moves.extend(free.map(|&to| ((from, to), exchanged(to))));
                }
            }
        }
        moves
    }

    /// The cells that repeating a step leads through, up to an edge, a hole, a wall or the start.
    fn line(&self, start: usize, step: [i32; 2]) -> Vec<usize> {
        let mut line = Vec::new();
        loop {
            let last = *line.last().unwrap_or(&start);
            let mut place = [0, 1].map(|axis| self.places[last][axis] + step[axis]);
            for (axis, name) in [(0, "columns"), (1, "rows")] {
                if self.wrap == Some(name) || self.wrap == Some("both") {
                    place[axis] = place[axis].rem_euclid(self.side(axis));
                }
            }
            let is_open = |&next: &usize| !self.walls.contains(&[last, next]) && !self.walls.contains(&[next, last]);
            match self.cell_at(place).filter(is_open).filter(|&next| next != start) {
                Some(next) => line.push(next),
                None => return line,
            }
        }
    }
}

fn pushed(board: &[u8], from: usize, line: &[usize]) -> Option<(Step, Vec<u8>)> {
    let end = line.iter().position(|&cell| board[cell] == BLANK)?;
    let mut next = board.to_vec();
    for &cell in &line[..=end] {
        next.swap(from, cell);
    }
    Some(((from, line[end]), next))
}

fn turned(turns: &[Vec<Vec<usize>>], board: &[u8]) -> BTreeMap<Step, Vec<u8>> {
    let targets = |cycles: &Vec<Vec<usize>>, forwards: bool| {
        let mut targets = Vec::from_iter(0..board.len());
        for cycle in cycles {
            let shift = if forwards { 1 } else { cycle.len() - 1 };
            (0..cycle.len()).for_each(|at| targets[cycle[at]] = cycle[(at + shift) % cycle.len()]);
        }
        targets
    };
    let listed: Vec<_> = turns.iter().map(|cycles| targets(cycles, true)).collect();
    let mut all = Vec::new();
    for cycles in turns {
        all.push(targets(cycles, true));
        all.extend(Some(targets(cycles, false)).filter(|reverse| !listed.contains(reverse)));
    }
    let after = |targets: &Vec<usize>| {
        let mut next = board.to_vec();
        targets.iter().zip(board).for_each(|(&to, &label)| next[to] = label);
        next
    };
    all.iter().enumerate().map(|(turn, targets)| ((turn, turn), after(targets))).collect()
}
