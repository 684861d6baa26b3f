//! Each figure of `explained/` shows what the text beside it says. The values are worked out by hand.

use crate::support::*;

const TIME: &str = "predictedMillisUntilCountBackpressure";

fn figures(page: &str) -> Vec<Attributes> {
    let page = public(&format!("explained/{page}"));
    let tags = page.split("<headroom-figure").skip(1);
    tags.map(|it| attributes(it.split_once('>').unwrap().0))
        .collect()
}

fn figure(name: &str) -> Reader {
    let scenario = ("scenario".to_owned(), format!("explained-{name}"));
    let found = figures("index.html")
        .into_iter()
        .find(|it| it.contains(&scenario));
    try_open(&found.unwrap()).unwrap()
}

/// With NiFi's defects too, since the text speaks of NiFi.
fn both_ways(name: &str) -> [Reader; 2] {
    ["false", "true"].map(|exact| {
        let mut it = figure(name);
        it.0.set("root", "exactNifi", exact).unwrap();
        it
    })
}

#[test]
fn both_languages_have_the_same_figures_and_each_its_own_scenario() {
    let [english, russian] = ["index.html", "ru.html"].map(|page| {
        let mut all = figures(page);
        all.iter_mut()
            .for_each(|it| it.retain(|it| it.0 != "lang" && it.0 != "title"));
        all
    });
    assert_eq!(english, russian);
    let mut used = Vec::from_iter(english.iter().map(|it| format!("{}.json", it[0].1)));
    let files = std::fs::read_dir("../../public/figures").unwrap();
    let mut files = Vec::from_iter(files.map(|it| it.unwrap().file_name().into_string().unwrap()));
    used.sort();
    files.sort();
    assert_eq!(used, files);

    for attributes in figures("ru.html") {
        for control in try_open(&attributes).unwrap().0.controls() {
            let words = format!("{} {}", control.owner, control.label).replace("FlowFile", "");
            assert!(
                !words.contains(|it: char| it.is_ascii_alphabetic()),
                "{words}"
            );
        }
    }
}

#[test]
fn a_queue_grows_by_the_difference_of_the_rates() {
    let mut it = figure("fast-and-slow");
    assert_near(it.at(5, 0).queued(), 20 * 300, 5);
    assert!(it.at(8, 18).full().is_empty());
    assert_eq!(it.at(8, 22).full(), ["queue"]);
    assert_near(it.at(12, 0).queued(), 10_000, 20);
    assert!(it.slide(0, "20").queued() < 5);
    assert!(it.slide(0, "40").slide(1, "25 ms").queued() < 5);
}

#[test]
fn the_size_comes_first_above_105_kb() {
    // 1 GB is 5,242.88 times 200 KB, and 10,000 times 104.86 KB.
    let mut it = figure("thresholds");
    assert_near(it.at(10, 0).queued(), 5_243, 20);
    assert_eq!(it.full(), ["queue"]);
    assert_near(it.slide(0, "120 KB").queued(), 8_739, 20);
    assert_near(it.slide(0, "100 KB").queued(), 10_000, 20);
}

#[test]
fn the_bar_takes_each_colour_and_a_higher_threshold_only_buys_time() {
    let mut it = figure("colours");
    let percents = [4, 6, 8].map(|at| it.at(at, 0).status("queue", "percentUseCount"));
    assert_eq!(percents, [48, 72, 96]);
    assert!(it.full().is_empty());
    let queued = it.queued();
    assert_eq!(it.slide(0, "20000").status("queue", "percentUseCount"), 48);
    assert_eq!(it.queued(), queued);
}

#[test]
fn a_jam_grows_upstream_and_clears_from_its_head() {
    let mut it = figure("upstream");
    assert!(it.at(1, 18).full().is_empty());
    assert_eq!(it.at(1, 22).full(), ["second"]);
    assert_eq!(it.at(2, 8).full(), ["second"]);
    assert_eq!(it.at(2, 12).full(), ["first", "second"]);
    // 6,000 wait at 3:00, and the writer gains 60 a second on them.
    it.at(3, 0).press(0).at(5, 0);
    assert!(it.status("first", "flowFilesQueued") + it.status("second", "flowFilesQueued") < 10);
}

#[test]
fn a_split_goes_past_the_threshold_whole() {
    let mut it = figure("soft-limit");
    // The split is at 0:20, and the writer takes 25 a second.
    assert_near(it.at(0, 21).queued(), 2_975, 10);
    assert_eq!(it.full(), ["queue"]);
    assert_near(it.slide(0, "5000").queued(), 4_975, 10);
}

#[test]
fn the_tooltip_has_a_level_and_a_time() {
    let mut it = figure("tooltip");
    for words in [
        "30% full",
        "(next 3 min): 48%",
        "back pressure: 11 min 40 s",
    ] {
        assert!(it.pinned().contains(words), "{words} in {}", it.pinned());
    }
    // 16 a second: 4,800 at 5:00, and 5,200 more take 325 s.
    assert_near(it.slide(0, "36").predicted(TIME), 325_000, 2_000);
}

#[test]
fn turning_prediction_on_changes_the_tooltip_and_not_the_queue() {
    let mut it = figure("prediction-off");
    let queued = it.queued();
    assert!(it.pinned().contains("not configured") && !it.pinned().contains("Predicted"));
    assert!(it.press(0).pinned().contains("Predicted"));
    assert_eq!(it.queued(), queued);
    assert_eq!(it.at(2, 50).predicted(TIME), -1);
    assert!(it.at(3, 15).predicted(TIME) > 0);
}

#[test]
fn a_score_just_short_passes_a_lower_threshold() {
    for mut it in both_ways("score") {
        assert_eq!(it.at(10, 0).predicted(TIME), -1);
        assert!(it.pinned().contains("The line is refused"));
        assert!(it.slide(0, "0.7").predicted(TIME) > 0);
        assert!(it.pinned().contains("The line is used"));
    }
}

#[test]
fn an_emptied_queue_has_no_prediction_until_its_window_is_past_the_drop() {
    for mut it in both_ways("emptied") {
        assert!(it.at(8, 25).predicted(TIME) > 0);
        for minute in 9..13 {
            assert_eq!(it.at(minute, 20).predicted(TIME), -1, "at {minute}:20");
        }
        assert!(it.at(13, 0).predicted(TIME) > 0);
    }
}

#[test]
fn a_swinging_queue_has_no_prediction_even_when_it_will_fill() {
    for mut it in both_ways("swinging") {
        for peak in ["120", "160"] {
            it.slide(0, peak);
            for minute in 8..=15 {
                assert_eq!(
                    it.at(minute, 0).predicted(TIME),
                    -1,
                    "{peak} at {minute}:00"
                );
            }
        }
    }
    // Each burst leaves 1,200 more than is worked off, and the sixth adds 4,200 to 6,000 or so.
    let mut endless = open(r#"scenario="explained-swinging" controls="read.peakRate:60..200""#);
    assert!(endless.at(18, 0).full().is_empty());
    assert_eq!(endless.slide(0, "160").at(18, 1).full(), ["queue"]);
}

#[test]
fn the_endpoint_has_the_tooltips_numbers_and_none_while_prediction_is_off() {
    let mut it = figure("statistics");
    assert_eq!(it.predicted("predictedPercentCount"), 48);
    assert_near(it.predicted(TIME), 700_000, 1_000);
    assert!(it.pinned().contains("48%") && it.pinned().contains("11 min 40 s"));
    assert!(it.press(0).0.statistics("queue").is_err());

    let mut in_nifi = open(r#"scenario="explained-statistics""#);
    in_nifi.0.set("root", "exactNifi", "true").unwrap();
    // It is full from 16:40.
    let times = Vec::from_iter((17..30).map(|at| in_nifi.at(at, 0).predicted(TIME)));
    assert_eq!(in_nifi.full(), ["queue"]);
    assert!(times.contains(&-1), "{times:?}");
}

#[test]
fn tasks_help_up_to_what_the_database_serves() {
    let mut it = figure("more-tasks");
    it.at(2, 0);
    for (tasks, written) in [("1", 20), ("2", 40), ("3", 60), ("4", 60), ("8", 60)] {
        assert_near(it.slide(0, tasks).queued(), (80 - written) * 120, 20);
    }
    assert!(it.slide(1, "5").queued() < 20);
}
