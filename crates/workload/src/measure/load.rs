//! The trend or the cycle of a source's load. NiFi's history holds sums over five minutes, so each
//! shape is summed in the same way, and then fitted to them.

use std::f64::consts::TAU;

use headroom_flow::{
    Arrivals, Pattern, Period,
    measurement::{Load, WINDOW},
};

use crate::squares::solve;

const HOUR: f64 = 3_600.0;
/// Up to this many seconds of history, the first snapshots are worth fitting the flow's start for.
const SHORT: f64 = 1_900.0;
/// A cycle is fitted to this many of its last periods, so that a small error in it does not add up.
const PERIODS: f64 = 4.0;

/// Seconds from now, and the FlowFiles of the window that ended then.
pub(super) type Point = (f64, f64);

/// What the queues say about a source's history.
pub(super) struct Queues {
    /// When one of its own first filled. From then on it shows what it was allowed to read.
    pub filled: Option<f64>,
    /// All of the flow's have drained since their peaks.
    pub recovered: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Steady,
    Ramp,
    /// One level until `centre`, and another after it.
    Step,
    Bursts,
    Wave,
}

/// A shape of height 1, in seconds from now.
#[derive(Clone, Copy)]
struct Curve {
    shape: Shape,
    period: f64,
    length: f64,
    /// Of one peak.
    centre: f64,
    /// Before this the flow did not run.
    start: f64,
}

#[derive(Clone, Copy)]
struct Fit {
    curve: Curve,
    /// FlowFiles a second.
    base: f64,
    height: f64,
    missed: f64,
}

impl Curve {
    fn integral(&self, time: f64) -> f64 {
        let since = time - self.centre;
        match self.shape {
            Shape::Steady => 0.0,
            Shape::Ramp => time * time / 2.0,
            Shape::Step => since.max(0.0),
            Shape::Bursts => {
                let since = since + self.length / 2.0;
                let cycles = (since / self.period).floor();
                cycles * self.length + (since - cycles * self.period).min(self.length)
            }
            Shape::Wave => (since + self.period / TAU * libm::sin(TAU * since / self.period)) / 2.0,
        }
    }

    fn fit(self, points: &[Point]) -> Option<Fit> {
        let row = |&(time, count): &Point| {
            let from = (time - WINDOW).max(self.start).min(time);
            (
                [time - from, self.integral(time) - self.integral(from)],
                count,
            )
        };
        let ([base, height], missed) = solve(points.iter().map(row))?;
        let peaks = matches!(self.shape, Shape::Bursts | Shape::Wave);
        (!peaks || (height > 0.0 && base > -0.05 * height)).then_some(Fit {
            curve: self,
            base,
            height,
            missed,
        })
    }
}

struct Series<'a> {
    points: &'a [Point],
    /// Between snapshots.
    step: f64,
    /// The flow may have begun just before the first.
    from_start: bool,
}

impl<'a> Series<'a> {
    fn span(&self) -> f64 {
        self.points[self.points.len() - 1].0 - self.points[0].0 + self.step
    }

    fn last(&self, seconds: f64) -> Series<'a> {
        let end = self.points[self.points.len() - 1].0;
        let skipped = self.points.partition_point(|it| it.0 < end - seconds);
        Series {
            points: &self.points[skipped..],
            from_start: self.from_start && skipped == 0,
            ..*self
        }
    }

    /// The best of some curves, moved about until it gets no better. `free` says whether its period may.
    fn best(&self, seeds: impl Iterator<Item = Curve>, free: bool) -> Option<Fit> {
        let first = self.points[0].0;
        let starts = [
            f64::NEG_INFINITY,
            first - self.step * 0.8,
            first - self.step * 0.3,
        ];
        let starts = &starts[..if self.from_start { 3 } else { 1 }];
        let all = seeds.flat_map(|it| starts.iter().map(move |&start| Curve { start, ..it }));
        let mut best = (all.filter_map(|it| it.fit(self.points)))
            .min_by(|a, b| a.missed.total_cmp(&b.missed))?;

        let mut stride = self.step.max(best.curve.length / 4.0);
        for _ in 0..60 {
            let (mut improved, was) = (false, best.curve);
            let moves = [
                [1.0, 0.0, 0.0, 0.0],
                [0.0, 1.0, 0.0, 0.0],
                [0.0, 0.0, 1.0, 0.0],
                [0.0, 0.0, 0.0, 1.0],
            ];
            // These keep one edge of a burst where it is.
            let edges = [[0.0, 1.0, 0.5, 0.0], [0.0, 1.0, -0.5, 0.0]];
            for way in moves.iter().skip(usize::from(!free)).chain(&edges) {
                for by in [stride, -stride] {
                    let period = (was.period + by * way[0]).max(WINDOW);
                    let moved = Curve {
                        shape: was.shape,
                        period,
                        length: (was.length + by * way[1])
                            .max(self.step / 2.0)
                            .min(period * 0.9),
                        centre: was.centre + by * way[2],
                        start: match was.start {
                            f64::NEG_INFINITY => was.start,
                            start => (start + by * way[3]).clamp(first - self.step, first),
                        },
                    };
                    if let Some(fit) = moved.fit(self.points).filter(|it| it.missed < best.missed) {
                        (best, improved) = (fit, true);
                    }
                }
            }
            stride /= if improved { 1.0 } else { 2.0 };
            if stride < 0.5 {
                break;
            }
        }
        Some(best)
    }

    fn plain(&self, shape: Shape, centre: f64) -> Curve {
        Curve {
            shape,
            period: self.span(),
            length: self.step,
            centre,
            start: f64::NEG_INFINITY,
        }
    }

    /// What a steady load leaves unexplained, if that is more than chance would.
    fn variation(&self) -> Option<f64> {
        let steady = self.best([self.plain(Shape::Steady, 0.0)].into_iter(), false)?;
        let chance = steady.base.max(0.0) * WINDOW + 1.0;
        let highest = self.points.iter().map(|it| it.1).fold(0.0, f64::max);
        // Windows that overlap share most of their chance.
        let apart = (1.0 - WINDOW / self.span()).max(0.15);
        let varies = steady.missed > 2.0 * apart * chance * self.points.len() as f64
            || highest - chance > 6.0 * chance.sqrt();
        varies.then_some(steady.missed)
    }

    /// The share of the variation that a fit leaves, if that is little enough to believe it. Windows
    /// overlap, so a few of them can be met closely by chance.
    fn left_by(&self, fit: &Fit) -> Option<f64> {
        let windows = self.span() / WINDOW;
        Some(fit.missed / self.variation()?).filter(|&it| it < (0.012 * windows * windows).min(0.4))
    }

    /// A line that fits better than a single change of level does.
    fn ramp(&self) -> Option<Fit> {
        let ramp = self.best([self.plain(Shape::Ramp, 0.0)].into_iter(), false)?;
        self.left_by(&ramp)?;
        let places = (0..24).map(|it| self.points[0].0 + self.span() * f64::from(it) / 24.0);
        let step = self.best(places.map(|it| self.plain(Shape::Step, it)), false)?;
        (ramp.missed < step.missed).then_some(ramp)
    }

    fn peaks(&self, period: f64, free: bool) -> Option<(Fit, f64)> {
        let most = self.points.iter().map(|it| it.1).fold(0.0, f64::max);
        let least = self.points.iter().map(|it| it.1).fold(most, f64::min);
        let is_high = |it: &&Point| it.1 >= most - (most - least) / 10.0;
        let top = self.points.iter().rev().skip_while(|it| !is_high(it));
        let top = Vec::from_iter(top.take_while(is_high));
        let centre = (top.first()?.0 + top.last()?.0 - WINDOW) / 2.0;

        let lengths = std::iter::successors(Some(self.step), |it| Some(it * 1.6));
        let lengths = lengths.take_while(|&it| it < 0.9 * period);
        let best = |shape, lengths: &[f64]| {
            let seeds = lengths.iter().flat_map(|&length| {
                [-0.4, -0.2, 0.0, 0.2, 0.4].map(|shift| Curve {
                    period,
                    length,
                    ..self.plain(shape, centre + shift * WINDOW)
                })
            });
            self.best(seeds, free)
        };
        let fits = [
            best(Shape::Bursts, &Vec::from_iter(lengths)),
            best(Shape::Wave, &[period / 2.0]),
        ];
        let fit = fits
            .into_iter()
            .flatten()
            .min_by(|a, b| a.missed.total_cmp(&b.missed));
        let fit = fit.filter(|it| it.height >= 0.5 * it.base)?;
        Some((fit, self.left_by(&fit)?))
    }

    /// Each length of a few snapshots, or in a long history the shortest after which it repeats.
    fn periods(&self) -> Vec<f64> {
        let (count, shortest) = (self.points.len(), (WINDOW / self.step) as usize + 1);
        let seconds = |lag: usize| lag as f64 * self.step;
        if self.span() <= SHORT {
            return (shortest..count.saturating_sub(1)).map(seconds).collect();
        }
        let unlike = |lag: usize| {
            let pairs = self.points.iter().zip(&self.points[lag..]);
            pairs.map(|(a, b)| (a.1 - b.1).abs()).sum::<f64>() / (count - lag) as f64
        };
        let all = Vec::from_iter((0..=count * 2 / 3).map(unlike));
        let most = all.iter().copied().fold(0.0, f64::max);
        // Noise makes small dips too, so one must be the deepest for a fifth of its length around.
        let is_dip = |&lag: &usize| {
            let around = &all[lag - lag.div_ceil(5)..(lag + lag.div_ceil(5) + 1).min(all.len())];
            all[lag] < most / 2.0 && around.iter().all(|&it| it >= all[lag])
        };
        (shortest..all.len())
            .filter(is_dip)
            .take(3)
            .map(seconds)
            .collect()
    }

    /// The middles of a fit's peaks, where the history shows at least their beginning or their end.
    fn seen(&self, curve: &Curve) -> impl Iterator<Item = f64> + use<> {
        let half = curve.length / 2.0;
        let from = (self.points[0].0 - WINDOW / 2.0).max(curve.start) - half + self.step / 2.0;
        let to = self.points[self.points.len() - 1].0 + half - self.step / 4.0;
        let (period, first) = (
            curve.period,
            from + (curve.centre - from).rem_euclid(curve.period),
        );
        std::iter::successors(Some(first), move |it| Some(it + period))
            .take_while(move |&it| it < to)
    }

    fn cycle(&self) -> Option<(Fit, f64)> {
        let mut best: Option<(Fit, f64)> = None;
        for period in self.periods() {
            let found = self.last((PERIODS * period).max(SHORT)).peaks(period, true);
            // A multiple of the period fits too, so a longer one must be much better.
            if let Some((fit, left)) = found
                && self.seen(&fit.curve).count() >= 2
                && best.is_none_or(|it| left < 0.5 * it.1)
            {
                best = found;
            }
        }
        best
    }

    /// A lone peak that is over. It is taken to come as often as the history allows.
    fn lone_peak(&self, queues: &Queues) -> Option<(Fit, f64)> {
        let (fit, left) = self.peaks(self.span(), false)?;
        let curve = fit.curve;
        if curve.shape == Shape::Wave {
            return Some((fit, left)).filter(|_| self.span() >= 20.0 * HOUR);
        }
        let centre = self.seen(&curve).next()?;
        let over = centre + curve.length / 2.0 < self.points[self.points.len() - 1].0 - self.step;
        // A source begins with all that has gathered for it.
        let catching_up = centre - curve.length / 2.0 < self.points[0].0
            && (curve.length < 1.5 * self.step || queues.filled.is_some());
        let brief = curve.length <= curve.period / 2.0;
        (over && brief && queues.recovered && !catching_up).then_some((fit, left))
    }
}

fn rounded(rate: f64) -> f64 {
    (rate.clamp(0.0, 1e9) * 1e4).round() / 1e4
}

fn whole(seconds: f64) -> Period {
    Period::from_secs(seconds.round().clamp(0.0, 1e9) as u64)
}

/// There is none for a load that is steady or falling, or that follows no rule that we know.
/// The source reads what arrives after `delay` seconds, on average.
pub(super) fn learn(points: &[Point], delay: f64, queues: &Queues) -> Option<Load> {
    let points = &points[points.iter().position(|it| it.1 > 0.0)?..];
    let mut steps = Vec::from_iter(points.windows(2).map(|it| it[1].0 - it[0].0));
    steps.sort_by(f64::total_cmp);
    let step = *steps.get(steps.len() / 2).filter(|_| points.len() >= 5)?;
    let mut all = Series {
        points,
        step,
        from_start: true,
    };
    if all.span() > SHORT {
        all = all.last(all.span() - step - WINDOW.min(all.span() / 2.0));
    }
    all.variation()?;

    let unheld = all
        .points
        .partition_point(|it| queues.filled.is_none_or(|time| it.0 < time));
    let unheld = (unheld >= 5).then(|| Series {
        points: &all.points[..unheld],
        ..all
    });
    let rising = |series: Series| {
        let fit = series.ramp()?;
        // No trend lasts, so it is carried on only for as long as it was seen, or an hour.
        let ahead = series.span().max(HOUR);
        (fit.height * series.span() > 0.05 * fit.base).then(|| Load {
            arrivals: Arrivals {
                pattern: Pattern::Ramp,
                rate: rounded(fit.base),
                peak_rate: rounded(fit.base + fit.height * ahead),
                period: whole(ahead),
                ..Arrivals::default()
            },
            peaks: 0,
        })
    };
    let tail = |seconds| rising(unheld.as_ref()?.last(seconds));
    let repeating = || {
        let (cycle, lone) = (all.cycle(), all.lone_peak(queues));
        let cycle = cycle.filter(|it| lone.is_none_or(|lone| it.1 < lone.1));
        let Fit {
            curve,
            base,
            height,
            ..
        } = cycle.or(lone)?.0;
        // Bursts end their period, and a wave peaks in the middle of it.
        let end = curve.centre
            + if curve.shape == Shape::Wave {
                curve.period
            } else {
                curve.length
            } / 2.0;
        Some(Load {
            arrivals: Arrivals {
                pattern: if curve.shape == Shape::Wave {
                    Pattern::Wave
                } else {
                    Pattern::Bursts
                },
                rate: rounded(base),
                peak_rate: rounded(base + height),
                period: whole(curve.period),
                length: whole(curve.length),
                offset: whole((delay - end).rem_euclid(curve.period)),
                ..Arrivals::default()
            },
            peaks: cycle.map_or(1, |_| all.seen(&curve).count() as u32),
        })
    };
    tail(f64::INFINITY)
        .or_else(repeating)
        .or_else(|| tail(HOUR))
}
