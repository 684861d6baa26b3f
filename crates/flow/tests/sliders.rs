use headroom_flow::{Document, Id, fields::Slider, file};

fn lesson() -> Document {
    file::read(include_str!("../../../public/lessons/fast-and-slow.json")).unwrap()
}

fn values(owner: &str, key: &str, range: &str) -> Option<Vec<String>> {
    let field = lesson().field(&owner.into(), &key.into()).unwrap();
    let slider = Slider::within(&field, range)?;
    let all = (0..=slider.last()).map(|at| slider.value(at).into());
    Some(all.collect())
}

#[test]
fn a_short_range_has_even_steps_and_a_long_one_round_values() {
    let tasks = values("upload", "concurrentTasks", "1..4").unwrap();
    assert_eq!(tasks, ["1", "2", "3", "4"]);
    let shares = values("upload", "failureRate", "").unwrap();
    assert_eq!((shares.len(), &*shares[7]), (101, "0.07"));
    let times = values("upload", "serviceTime", "500 ms..3 sec").unwrap();
    let own = "100 ms";
    assert_eq!(
        times,
        [own, "500 ms", "600 ms", "800 ms", "1 sec", "2 sec", "3 sec"]
    );
}

#[test]
fn a_threshold_that_is_off_stands_past_the_largest() {
    let sizes = values("queue", "sizeThreshold", "600 MB..2 GB").unwrap();
    assert_eq!(sizes, ["600 MB", "800 MB", "1 GB", "1.5 GB", "2 GB", "0 B"]);
    let counts = values("queue", "objectThreshold", "0..3").unwrap();
    assert_eq!(counts, ["1", "2", "3", "0"]);
}

#[test]
fn there_is_none_for_what_is_no_amount_or_for_a_bad_range() {
    assert_eq!(values("upload", "name", ""), None);
    assert_eq!(values("root", "seed", ""), None);
    for range in ["8..1", "3", "a..b", "2000..3000"] {
        assert_eq!(values("upload", "concurrentTasks", range), None, "{range}");
    }
}

#[test]
fn every_stop_of_every_field_can_be_set_and_is_found_again() {
    let flow = lesson();
    let mut sliders = 0;
    for owner in ["root", "read", "upload", "queue"].map(Id::from) {
        for field in flow.fields(&owner) {
            let Some(slider) = Slider::within(&field, "") else {
                continue;
            };
            sliders += 1;
            assert_eq!(slider.value(slider.position(&field)), field.value);
            for at in 0..=slider.last() {
                let (mut flow, key, value) = (flow.clone(), field.key(), slider.value(at));
                assert_eq!(flow.set(&owner, &key, value), Ok(()), "{key}: {value}");
                let set = flow.field(&owner, &key).unwrap();
                assert_eq!(slider.position(&set), at, "{key}: {value}");
            }
        }
    }
    assert!(sliders > 30);
}
