//! Chooses among the layouts of a grid: across in one line, across in several, or down.

use headroom_flow::Document;

use super::{
    MARGIN, Room,
    grid::{Grid, Item},
    layout::{Course, Layout, NARROWEST_LANE, SHORT_TANK},
};

/// Smaller than this, its words are hard to read.
const LEGIBLE: f64 = 0.66;
/// The same, where its height is its own to choose.
const COMFORTABLE: f64 = 0.78;
/// In less room than this it goes down, if its height is its own to choose.
pub(super) const PHONE_WIDTH: f64 = 560.0;
/// In less height than this there is hardly room to scroll in.
pub(super) const LOW: f64 = 330.0;
/// Going across, tanks grow into the height that is left over, up to this.
const TALLEST_TANK: f64 = 246.0;
/// The same for a single lane whose height is its own to choose.
const USUAL_TANK: f64 = 150.0;

/// What is too small to read is better scrolled, unless the room is low and nothing is in focus.
pub(super) fn is_legible(scale: f64, height: f64, has_focus: bool) -> bool {
    scale >= LEGIBLE || (!has_focus && scale >= LEGIBLE * height / LOW)
}

/// The one that is largest in the room, with a leaning to the simplest. `shelf` is the height
/// that gauges take.
pub(super) fn best<'a>(
    document: &'a Document,
    grid: &Grid,
    pipes: &[(Item, Item)],
    room: Room,
    shelf: f64,
) -> Layout<'a> {
    let width = room.width - 2.0 * MARGIN;
    let lay_out = |grid, course| Layout::new(document, grid, pipes, course);
    let down = |squat| {
        let lanes = ((width / NARROWEST_LANE) as usize).max(2);
        lay_out(grid.narrowed(lanes), Course::Down { width, squat })
    };
    // Lines of fewer than three components are harder to follow than a flow that goes down.
    let longest = (grid.stages() / 2).max(1);
    let lengths = (longest.min(3)..=longest).rev();
    let across =
        |tank| (lengths.clone()).map(move |it| lay_out(grid.wrapped(it), Course::Across { tank }));

    if let Some(height) = room.height {
        let inside = (height - 2.0 * MARGIN - shelf).max(1.0);
        let scale = |it: &Layout| (width / it.size.width).min(inside / it.size.height);
        let merit = |it: &Layout| {
            let leaning = match it.down {
                true if width < PHONE_WIDTH && it.squat => 1.05,
                true if width < PHONE_WIDTH => 1.2,
                true if it.squat => 0.0,
                false if it.grid.lanes() == grid.lanes() => 1.0,
                _ => 0.75,
            };
            scale(it).min(1.0) * leaning
        };
        let best = (across(SHORT_TANK).chain([false, true].map(down)))
            .reduce(|best, it| if merit(&it) > merit(&best) { it } else { best });
        if let Some(best) = best.filter(|it| is_legible(scale(it), height, false)) {
            // What the scale leaves over goes to wider lanes, or to taller tanks.
            let scale = scale(&best);
            let spare = (inside / scale - best.size.height) / best.grid.lanes().max(1) as f64;
            let course = match best.down {
                true => Course::Down {
                    width: width / scale.min(1.0),
                    squat: best.squat,
                },
                false => Course::Across {
                    tank: (SHORT_TANK + 0.75 * spare).floor().min(TALLEST_TANK),
                },
            };
            return lay_out(best.grid, course);
        }
    }
    let fits = |it: &Layout| width >= PHONE_WIDTH && it.size.width * COMFORTABLE <= width;
    match across(SHORT_TANK).find(fits) {
        Some(it) if it.grid.lanes() == 1 => lay_out(it.grid, Course::Across { tank: USUAL_TANK }),
        Some(it) => it,
        None => down(false),
    }
}
