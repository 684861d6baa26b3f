//! The ways of pipes between the cells of a grid.
//!
//! A gutter lies before each stage and after the last, and a channel after each lane. No item is in
//! either, so any two cells can be joined through them.

use super::grid::{Cell, Grid, Item};

/// A stretch of a gutter or a channel. Pipes that leave one item, or enter one, share it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// Which gutter or channel.
    pub gap: usize,
    /// How many others run beside it, on the near side.
    pub place: usize,
    owner: Item,
    /// Where along the gap its pipes come in and go out. In a gutter, lane `n` is `2n` and the
    /// channel after it `2n + 1`.
    entry: usize,
    exit: usize,
    span: (usize, usize),
}

/// Its turns are indexes in [`Routes::gutters`] and [`Routes::channels`].
#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    Straight,
    /// It changes lanes in a gutter.
    Sidestep(usize),
    /// Through a gutter, a channel and another gutter.
    Around(usize, usize, usize),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    pub routes: Vec<Route>,
    pub gutters: Vec<Track>,
    pub channels: Vec<Track>,
}

impl Routes {
    pub fn new(grid: &Grid, pipes: &[(Item, Item)]) -> Self {
        let (mut routes, mut used) = (Self::default(), Vec::new());
        for &(from, to) in pipes {
            let route = routes.find(grid, from, to, &mut used);
            routes.routes.push(route);
        }
        set_apart(&mut routes.gutters);
        set_apart(&mut routes.channels);
        routes
    }

    /// `used` is the empty cells through which a pipe runs.
    fn find(&mut self, grid: &Grid, from: Item, to: Item, used: &mut Vec<Cell>) -> Route {
        let [start, end] = [from, to].map(|it| grid.cell(it).expect("a pipe joins placed items"));
        let (first, last) = (start.stage + 1, end.stage);
        let mut runs_along = |lane| {
            let mut cells = (first..last).map(|stage| Cell { stage, lane });
            let is_clear = first <= last && cells.all(|it| grid.is_free(it) && !used.contains(&it));
            used.extend(
                (first..last)
                    .filter(|_| is_clear)
                    .map(|stage| Cell { stage, lane }),
            );
            is_clear
        };
        let (entry, exit) = (2 * start.lane, 2 * end.lane);
        let owner = if matches!(to, Item::Tank(_)) {
            from
        } else {
            to
        };
        if runs_along(start.lane) {
            return match entry == exit {
                true => Route::Straight,
                false => Route::Sidestep(track(&mut self.gutters, last, owner, entry, exit)),
            };
        }
        if runs_along(end.lane) {
            return Route::Sidestep(track(&mut self.gutters, first, from, entry, exit));
        }
        let channel = start.lane.max(end.lane.saturating_sub(1));
        Route::Around(
            track(&mut self.gutters, first, from, entry, 2 * channel + 1),
            track(&mut self.channels, channel, to, first, last),
            track(&mut self.gutters, last, to, 2 * channel + 1, exit),
        )
    }
}

/// How many run side by side in a gap.
pub(super) fn abreast(tracks: &[Track], gap: usize) -> usize {
    let inside = tracks.iter().filter(|it| it.gap == gap);
    inside.fold(0, |most, it| most.max(it.place + 1))
}

fn track(tracks: &mut Vec<Track>, gap: usize, owner: Item, entry: usize, exit: usize) -> usize {
    let span = (entry.min(exit), entry.max(exit));
    let shared = (tracks.iter()).position(|it| it.gap == gap && it.owner == owner);
    let at = shared.unwrap_or_else(|| {
        tracks.push(Track {
            gap,
            place: 0,
            owner,
            entry,
            exit,
            span,
        });
        tracks.len() - 1
    });
    let all = &mut tracks[at].span;
    *all = (all.0.min(span.0), all.1.max(span.1));
    at
}

/// Gives tracks that would overlap places of their own. One that leaves a lane comes before one
/// that enters it, or the two would seem joined.
fn set_apart(tracks: &mut [Track]) {
    let mut order: Vec<usize> = Vec::new();
    for (at, track) in tracks.iter().enumerate() {
        let enters = |&it: &usize| tracks[it].gap == track.gap && tracks[it].exit == track.entry;
        order.insert(order.iter().position(enters).unwrap_or(order.len()), at);
    }
    for (count, &at) in order.iter().enumerate() {
        let Track { gap, span, .. } = tracks[at];
        let earlier = order[..count].iter().map(|&it| tracks[it]);
        let met = earlier.filter(|it| it.gap == gap && it.span.0 <= span.1 && span.0 <= it.span.1);
        tracks[at].place = met.fold(0, |most, it| most.max(it.place + 1));
    }
}
