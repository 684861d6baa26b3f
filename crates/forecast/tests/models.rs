//! FlowBalance, declared regressions and the ranking, on queues whose future is known by hand.

use headroom_forecast::models::declared::Declared;
use headroom_forecast::*;

const THRESHOLDS: Thresholds = Thresholds {
    count: 10_000,
    bytes: 1 << 30,
};

/// A queue of 1 KB FlowFiles, run second by second and sampled every `period` seconds. `plan`
/// gives the arrivals and the consumer's capacity in each second.
fn record(minutes: u64, period: u64, plan: impl Fn(u64) -> (u64, u64)) -> Vec<Sample> {
    let (mut totals, mut samples) = (vec![(0, 0)], Vec::new());
    for second in 0..minutes * 60 {
        let (mut input, mut output) = totals[second as usize];
        let (arrive, capacity) = plan(second);
        output += capacity.min(input - output);
        input += arrive.min(THRESHOLDS.count - (input - output));
        totals.push((input, output));
        if (second + 1) % period == 0 {
            let before = totals[(second as usize + 1).saturating_sub(300)];
            let reading = |size| Reading {
                queued: (input - output) * size,
                input: (input - before.0) * size,
                output: (output - before.1) * size,
            };
            let timestamp = (second as Millis + 1) * 1000;
            samples.push(Sample {
                timestamp,
                count: reading(1),
                bytes: reading(1024),
            });
        }
    }
    samples
}

fn forecast(model: &dyn Model, history: &[Sample]) -> Forecast {
    let seen = Observation::new(history, *history.last().unwrap(), THRESHOLDS);
    predict(model, &seen, &Options::default())
}

fn flow_balance() -> &'static dyn Model {
    find_model("FlowBalance").unwrap()
}

#[track_caller]
fn assert_near(ours: Result<u64, Reason>, expected: u64, allowed: u64) {
    assert!(
        ours.unwrap().abs_diff(expected) <= allowed,
        "{ours:?} for {expected}"
    );
}

/// The forecast from `history[from..=at]` for each `at`, against the snapshot three minutes on.
#[track_caller]
fn assert_follows(history: &[Sample], from: usize, moments: std::ops::Range<usize>, allowed: u64) {
    for at in moments {
        let later = between(history, history[at].timestamp + 3 * MINUTE, Millis::MAX)[0];
        let level = forecast(flow_balance(), &history[from..=at])
            .outlooks
            .count
            .level;
        assert!(
            level.unwrap().abs_diff(later.count.queued) <= allowed,
            "{at}: {level:?}, {later:?}"
        );
    }
}

#[test]
fn a_steady_climb_is_followed_at_any_snapshot_frequency() {
    for period in [1, 5, 20, 45, 60, 120, 300, 600] {
        // 300 a minute: 9,000 after 30 minutes.
        let outlook = forecast(flow_balance(), &record(30, period, |_| (15, 10)))
            .outlooks
            .count;
        assert_near(outlook.level, 9_910, 40);
        assert_near(outlook.time.map(|time| time as u64), 198_000, 8_000);
    }
}

#[test]
fn a_batch_consumer_is_foreseen_even_when_the_history_starts_mid_run() {
    // 3,000 go every 150 s, so the level swings by that much.
    let history = record(50, 60, |second| {
        (20, if second % 150 == 140 { 1_000_000 } else { 0 })
    });
    assert_follows(&history, 0, 15..45, 150);
    assert_follows(&history, 11, 28..45, 150);
}

#[test]
fn a_scheduled_producer_is_foreseen() {
    let history = record(60, 60, |second| {
        (if second % 420 == 30 { 5_000 } else { 0 }, 13)
    });
    assert_follows(&history, 0, 22..55, 200);
}

#[test]
fn a_stopped_consumer_is_noticed_at_the_next_snapshot() {
    let history = record(30, 60, |second| (10, if second < 1200 { 12 } else { 0 }));
    assert_follows(&history, 0, 20..27, 60);
}

#[test]
fn a_queue_is_never_rolled_past_its_threshold() {
    let outlook = forecast(flow_balance(), &record(32, 60, |_| (15, 10)))
        .outlooks
        .count;
    assert_eq!(outlook.level, Ok(10_000));
    assert_eq!(
        forecast(flow_balance(), &record(40, 60, |_| (15, 10)))
            .outlooks
            .count
            .time,
        Ok(0)
    );
}

#[test]
fn padding_gaps_retries_expiry_and_emptying_do_not_mislead_it() {
    let climb = record(25, 60, |_| (15, 10));
    let changed = |change: &dyn Fn(usize, &mut Reading)| {
        let mut history = climb.clone();
        history
            .iter_mut()
            .enumerate()
            .for_each(|(at, sample)| change(at, &mut sample.count));
        history
    };
    let without = |gone: &dyn Fn(usize) -> bool| -> Vec<Sample> {
        (0..25)
            .filter(|&at| !gone(at))
            .map(|at| climb[at])
            .collect()
    };
    let zeros = (-20..=0).map(|minute| Sample {
        timestamp: minute * MINUTE,
        ..Sample::default()
    });
    let histories = [
        zeros.chain(climb[..2].iter().copied()).collect(),
        without(&|at| at % 7 == 3 && at < 24),
        without(&|at| (12..22).contains(&at)),
        changed(&|_, reading| reading.output *= 3),
        changed(&|_, reading| reading.output /= 4),
        changed(&|at, reading| reading.queued -= if at == 24 { 7_300 } else { 0 }),
    ];
    for history in histories {
        let now = history.last().unwrap().count.queued;
        assert_near(
            forecast(flow_balance(), &history).outlooks.count.level,
            now + 900,
            40,
        );
    }
}

#[test]
fn it_answers_from_the_sums_before_the_first_snapshot() {
    let current = record(1, 30, |_| (15, 10))[0];
    let seen = Observation {
        started: Some(0),
        ..Observation::new(&[], current, THRESHOLDS)
    };
    assert_near(
        predict(flow_balance(), &seen, &Options::default())
            .outlooks
            .count
            .level,
        1_060,
        80,
    );
}

fn scramble(seed: u64) -> u64 {
    seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)
        .rotate_left(29)
        .wrapping_mul(0xD6E8_FEB8_6659_FD93)
        >> 20
}

#[test]
fn cutting_a_history_short_leaves_earlier_forecasts_unchanged() {
    let history = record(60, 60, |second| {
        (scramble(second / 60) % 30, (second % 400 / 380) * 290)
    });
    for model in MODELS {
        for at in 0..history.len() {
            let whole = Observation::new(&history, history[at], THRESHOLDS);
            assert_eq!(
                predict(*model, &whole, &Options::default()),
                forecast(*model, &history[..=at])
            );
        }
    }
}

#[test]
fn it_answers_whatever_the_history_holds() {
    for seed in 1..400 {
        let draw = |at: u64, salt: u64| scramble(seed * 10_000 + at * 10 + salt);
        let top = [1, 3, 20_000, u64::MAX][seed as usize % 4];
        let mut timestamp = 0;
        let sample = |at| {
            timestamp += [1, 60_000, 60_000, 60_000, 900_000][draw(at, 0) as usize % 5];
            let [queued, input, output] =
                [1, 2, 3].map(|salt| draw(at, salt).wrapping_mul(1 << 21 | 1) % top);
            let reading = Reading {
                queued,
                input,
                output,
            };
            Sample {
                timestamp,
                count: reading,
                bytes: reading,
            }
        };
        let history: Vec<Sample> = (0..1 + seed % 50).map(sample).collect();
        let outlook = forecast(flow_balance(), &history).outlooks.count;
        let [low, high] = outlook
            .band
            .unwrap_or_else(|| panic!("{seed}: {outlook:?}"));
        assert!((low..=high).contains(&outlook.level.unwrap()), "{seed}");
    }
}

#[test]
fn a_declared_parabola_follows_an_accelerating_queue() {
    let sample = |minute: u64| Sample {
        timestamp: minute as Millis * MINUTE,
        count: Reading {
            queued: 25 * minute * minute,
            ..Reading::default()
        },
        ..Sample::default()
    };
    let history: Vec<Sample> = (1..=10).map(sample).collect();
    for weight in [Declared::UNIFORM, Declared::LINEAR, Declared::EXPONENTIAL] {
        let variables = vec![Variable::Time(1), Variable::Time(2), Variable::Input];
        let model = Declared {
            name: "Parabola".into(),
            variables,
            weight,
            window: None,
        };
        let outlook = forecast(&model, &history).outlooks.count;
        assert_eq!(
            (outlook.level, outlook.time),
            (Ok(25 * 13 * 13), Ok(10 * MINUTE))
        );
        let early = forecast(&model, &history[..3]).reason();
        assert_eq!(
            early,
            Some(Reason::WarmingUp {
                has: 3,
                needs: 4,
                millis_left: MINUTE
            })
        );
    }
}

#[test]
fn a_line_through_an_emptying_does_not_say_that_a_rising_queue_drains() {
    let mut history = record(25, 60, |_| (15, 10));
    // Emptied just after 23:00, it has gained 300 in each minute since.
    for (at, queued) in [(23, 300), (24, 600)] {
        history[at].count.queued = queued;
    }
    let seen = Observation::new(&history, history[24], THRESHOLDS);
    let ungated = Options {
        score_threshold: 0.0,
        ..Options::default()
    };
    let rising = Reason::Rising {
        by: 300,
        millis: MINUTE,
    };
    for name in ["OrdinaryLeastSquares", "SimpleRegression"] {
        let forecast = predict(find_model(name).unwrap(), &seen, &ungated);
        assert_eq!(forecast.outlooks.count.time, Err(rising), "{name}");
    }
}

#[test]
fn an_empty_queue_is_not_expected_to_fall() {
    // It gains 300 a minute for 10 minutes, and then loses 600 a minute.
    let history = record(16, 60, |second| (15, if second < 600 { 10 } else { 25 }));
    let reason = |minute: usize| forecast(MODELS[1], &history[minute - 5..minute]).reason();
    assert!(matches!(reason(14), Some(Reason::Draining { .. })));
    assert_eq!(history[14].count.queued, 15);
    assert_eq!(reason(15), Some(Reason::Flat));
}

#[test]
fn a_queue_that_is_full_by_size_is_full_for_its_count_too() {
    let history = record(20, 60, |second| (if second < 100 { 10 } else { 0 }, 0));
    let thresholds = Thresholds {
        bytes: 1_000 << 10,
        ..THRESHOLDS
    };
    let seen = Observation::new(&history, history[19], thresholds);
    for model in MODELS {
        let count = predict(*model, &seen, &Options::default()).outlooks.count;
        assert_eq!(count.time, Err(Reason::AlreadyFull), "{}", model.name());
    }
}

#[test]
fn a_cubic_can_never_predict_from_three_snapshots() {
    let cubic = Declared {
        name: "Cubic".into(),
        variables: (1..=3).map(Variable::Time).collect(),
        weight: Declared::UNIFORM,
        window: Some(10 * MINUTE),
    };
    let options = Options {
        snapshots_kept: 3,
        ..Options::default()
    };
    let history = record(20, 60, |_| (15, 10));
    let seen = Observation::new(&history[17..], history[19], THRESHOLDS);
    let never = Some(Reason::WindowTooShort { holds: 3, needs: 4 });
    assert_eq!(predict(&cubic, &seen, &options).reason(), never);
    assert_eq!(Reason::never_enough(&cubic, &options), never);
    assert_eq!(Reason::never_enough(MODELS[0], &options), None);
}

#[test]
fn each_node_of_a_balanced_connection_gets_the_input_that_reached_it() {
    // One node sends 30 a second, and half go to a node that takes 10.
    let true_histories = [record(12, 60, |_| (15, 20)), record(12, 60, |_| (15, 10))];
    let mut counted = true_histories.clone();
    let [sender, receiver] = &mut counted;
    for (sender, receiver) in sender.iter_mut().zip(receiver) {
        for measure in Measure::ALL {
            sender[measure].input += std::mem::take(&mut receiver[measure].input);
        }
    }
    input_by_node(&mut counted);
    assert_eq!(counted, true_histories);
}

#[test]
fn the_ranking_counts_warnings_misses_and_false_alarms() {
    let tally = |samples: Vec<Sample>, options: &Options| {
        let trace = Trace {
            samples,
            thresholds: THRESHOLDS,
            ..Trace::default()
        };
        let mut tally = Tally::default();
        tally.add(
            find_model("SimpleRegression").unwrap(),
            options,
            &trace,
            Neighbours::NONE,
            &trace.fills(),
            1000,
        );
        tally
    };
    // It fills at 33:18, which the snapshot at 34:00 finds. The first warning is at 24:00.
    let filling = record(45, 60, |_| (15, 10));
    let warned = tally(filling.clone(), &Options::default());
    assert_eq!(
        (warned.warned, warned.missed, warned.false_alarms),
        (1, 0, 0)
    );
    assert_eq!(
        (warned.moments, warned.warning_time()),
        (42, Some(10 * MINUTE))
    );

    let silent = tally(
        filling,
        &Options {
            score_name: "none".into(),
            ..Options::default()
        },
    );
    assert_eq!((silent.answered, silent.warned, silent.missed), (0, 0, 1));
    // "As it is" is 9% short for 30 moments, then about 7%, 4% and 1%.
    assert!((silent.mean_error().unwrap() - 282.0 / 42.0).abs() < 0.02);

    let rescued = record(60, 60, |second| (15, if second < 1680 { 10 } else { 20 }));
    let rescued = tally(rescued, &Options::default());
    assert_eq!(
        (rescued.warned, rescued.missed, rescued.false_alarms),
        (0, 0, 1)
    );
}
