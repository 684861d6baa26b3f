//! The figures that processors and groups share.

use headroom_engine::protocol::{Amount, Work};
use headroom_text::Lang;
use kurbo::{Point, Rect};

use super::brush::{Brush, font};
use crate::{Align, Colour, connection::ROW_HEIGHT, icons};

/// A row of figures: its caption's key, a bold part, a plain part, and whether it sums five minutes.
pub(super) type Row = (&'static str, String, String, bool);

pub(super) fn amount(lang: Lang, it: Amount) -> (String, String) {
    (lang.count(it.count), format!(" ({})", lang.size(it.bytes)))
}

pub(super) fn amount_row(lang: Lang, key: &'static str, it: Amount, windowed: bool) -> Row {
    let (count, size) = amount(lang, it);
    (key, count, size, windowed)
}

/// In, Read/Write and Out.
pub(super) fn traffic_rows(lang: Lang, work: Work) -> [Row; 3] {
    let read_write = lang.read_write(work.bytes_read, work.bytes_written);
    [
        amount_row(lang, "canvas-in", work.input, true),
        ("canvas-read-write", read_write, String::new(), true),
        amount_row(lang, "canvas-out", work.output, true),
    ]
}

pub(super) fn threads(brush: &mut Brush, count: u32, right: Point, colour: Colour) {
    if count > 0 {
        let text = brush.lang.count(count.into());
        brush.write(&text, "", right, Align::End, font(12.0, colour));
        let left = right.x - brush.width(&text, 12.0, true) - 8.0;
        brush.icon(
            icons::THREADS,
            Point::new(left, right.y - 4.5),
            13.0,
            colour,
        );
    }
}

pub(super) fn table(brush: &mut Brush, area: Rect, rows: &[Row; 4]) {
    let theme = brush.theme;
    let top = |row: u8| area.y0 + ROW_HEIGHT * f64::from(row);
    brush.painter.rects(
        &[0, 2].map(|it| Rect {
            y0: top(it),
            y1: top(it + 1),
            ..area
        }),
        theme.stripe,
    );
    brush.painter.rects(
        &[1, 2, 3].map(|it| Rect {
            y0: top(it),
            y1: top(it) + 1.0,
            ..area
        }),
        theme.track.alpha(0xa0),
    );

    let captions = rows.each_ref().map(|it| brush.lang.text(it.0));
    let window = brush.lang.text("canvas-five-minutes");
    let widest = captions
        .iter()
        .map(|it| brush.width(it, 12.0, false))
        .fold(67.0, f64::max);
    let room = area.width() - widest - brush.width(&window, 12.0, false) - 32.0;
    for (((_, bold, plain, windowed), caption), row) in rows.iter().zip(&captions).zip(0..) {
        let at = |x| Point::new(x, top(row) + 14.0);
        brush.write(
            "",
            caption,
            at(area.x0 + 10.0),
            Align::Start,
            font(12.0, theme.ink),
        );
        brush.line(
            bold,
            plain,
            at(area.x0 + widest + 18.0),
            room,
            font(12.0, theme.value),
        );
        if *windowed {
            brush.write(
                "",
                &window,
                at(area.x1 - 10.0),
                Align::End,
                font(12.0, theme.accent),
            );
        }
    }
}
