use headroom_forecast::{MINUTE, Reason};

use crate::support::*;

const ENABLED: &str = "nifi.analytics.predict.enabled";
const FREQUENCY: &str = "nifi.components.status.snapshot.frequency";
const KEPT: &str = "nifi.components.status.repository.buffer.size";
const WINDOW: &str = "nifi.analytics.query.interval";
const MODEL: &str = "nifi.analytics.connection.model.implementation";
const GATE: &str = "nifi.analytics.connection.model.score.threshold";

/// The R-squared of a fit that was withheld for it.
#[track_caller]
fn refused_at(run: &Watch) -> f64 {
    match run.outlook().level {
        Err(Reason::LowScore { check } | Reason::Swinging { check }) => check.value,
        Err(Reason::Emptied { check, .. }) => check.value,
        other => panic!("{other:?}"),
    }
}

#[test]
fn prediction_on() {
    let on = ("root", ENABLED, "true");
    let mut run = Watch::new(&with(&lesson("prediction-on"), &[on]));
    assert!(matches!(
        run.at(2, 59).outlook().level,
        Err(Reason::WarmingUp { .. })
    ));
    assert!(run.at(3, 0).outlook().level.is_ok());
    within(run.at(5, 0).count("queue"), 2_995..=3_005);

    let often = ("root", FREQUENCY, "15 sec");
    let too_often = [on, ("root", FREQUENCY, "10 sec"), ("root", KEPT, "6000")];
    let solution = [on, often, ("root", KEPT, "5760")];
    only(
        "prediction-on",
        &solution,
        &[&[on], &[on, often], &too_often],
    );
}

#[test]
fn reading_a_forecast() {
    let start = lesson("reading-a-forecast");
    let mut run = Watch::new(&start);
    let outlook = run.at(5, 0).outlook();
    assert_eq!(outlook.percent, Some(48));
    within(outlook.time.unwrap(), 699_000..=701_000);
    let with_ratio = refused_at(run.at(17, 0));
    assert!(refused_at(run.at(17, 45)) < with_ratio - 0.01);
    let level = run.at(18, 0).count("queue");
    for minute in 18..=27 {
        within(refused_at(run.at(minute, 0)), 0.66..=0.9);
    }
    assert!(run.count("queue") > level + 1_500);
    for minute in 37..=45 {
        assert!(refused_at(run.at(minute, 0)) < 0.6);
    }
    assert_eq!(run.at(60, 0).filled("queue"), None);

    let gate = |value| [("root", GATE, value)];
    only(
        "reading-a-forecast",
        &gate("0.65"),
        &[&gate("0"), &gate("0.99")],
    );
    let mut run = Watch::new(&with(&start, &gate("0")));
    let alarm = |minute| {
        run.at(minute, 0)
            .outlook()
            .time
            .is_ok_and(|it| it < 30 * MINUTE)
    };
    assert!((37..=45).any(alarm));
}

#[test]
fn emptied_queue() {
    let mut run = Watch::new(&lesson("emptied-queue"));
    within(run.at(8, 45).outlook().percent.unwrap(), 69..=71);
    assert!(run.count("queue") < 200);
    for quarter in 0..16 {
        assert!(refused_at(run.at(9, quarter * 15)) < 0.6);
    }
    // 600 a minute from 8:30 to 16:00.
    within(run.at(13, 0).outlook().level.unwrap(), 4_495..=4_505);

    let (short, often) = (("root", WINDOW, "2 mins"), ("root", FREQUENCY, "30 sec"));
    let too_often = [short, ("root", FREQUENCY, "20 sec")];
    let wrong = [&[short][..], &[often], &[("root", GATE, "0")], &too_often];
    only("emptied-queue", &[short, often], &wrong);
    let mut run = Watch::new(&with(&lesson("emptied-queue"), &[short]));
    let never = Reason::WindowTooShort { holds: 2, needs: 3 };
    assert_eq!(run.at(15, 0).outlook().level, Err(never));
}

#[test]
fn fluctuating_queue() {
    let start = lesson("fluctuating-queue");
    let mut run = Watch::new(&start);
    within(run.at(14, 0).count("queue"), 4_750..=4_810);
    assert_eq!(run.at(19, 0).outlook().level, Ok(0));
    assert!(run.at(19, 55).count("queue") <= 1);
    within(run.at(22, 0).count("queue"), 3_850..=3_950);
    assert!(refused_at(&run) < 0.9);
    let mut strict = Watch::new(&with(&start, &[("root", GATE, "0.999")]));
    assert_eq!(strict.at(19, 0).outlook().level, Ok(0));

    let ungated = ("root", GATE, "0");
    let wrong = [
        &[ungated][..],
        &[ungated, ("root", WINDOW, "30 mins")],
        &[ungated, ("root", MODEL, "SimpleRegression")],
    ];
    only(
        "fluctuating-queue",
        &[("root", MODEL, "FlowBalance")],
        &wrong,
    );
}
