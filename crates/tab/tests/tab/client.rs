use std::sync::Arc;

use headroom_engine::{
    Engine,
    protocol::{Reply, Request, Stop, View},
};
use headroom_flow::{Document, Time};
use headroom_tab::client::{Arrival, Cause, Client, Outcome, Wanted};

/// A page with a real engine. Askers are numbered.
struct Page {
    client: Client<u32>,
    engine: Engine,
    wanted: Wanted,
    wall: f64,
    answers: Vec<(u32, Reply)>,
}

impl Page {
    fn new() -> Self {
        let mut page = Self {
            client: Client::default(),
            engine: Engine::default(),
            wanted: Wanted {
                document: crate::slow_database(),
                playhead: Time::ZERO,
                view: View::default(),
                speed: None,
            },
            wall: 0.0,
            answers: Vec::new(),
        };
        page.client.start_afresh();
        page.settle();
        page
    }

    fn next(&mut self) -> Option<Request> {
        self.client.next_request(&self.wanted, self.wall)
    }

    fn deliver(&mut self, request: Request) -> Option<Arrival> {
        match self.client.receive(self.engine.handle(request), self.wall) {
            Outcome::Frame(arrival) => return Some(arrival),
            Outcome::Answer(asker, reply) => self.answers.push((asker, reply)),
            Outcome::Unexpected => panic!("the engine refused"),
            Outcome::Nothing => {}
        }
        None
    }

    /// Works until there is nothing to do, and returns the last frame.
    fn settle(&mut self) -> Option<Arrival> {
        let mut last = None;
        while let Some(request) = self.next() {
            last = self.deliver(request).or(last);
        }
        last
    }

    fn seek(&mut self, seconds: u64) {
        self.wanted.playhead = Time::from_secs(seconds);
        self.client.redirect(None);
    }

    /// Sends a stride of playback at 1,000×. The first covers 16 ms, or else the 10 s that are thought safe.
    fn play(&mut self) -> Request {
        self.wanted.speed = Some(1_000.0);
        self.client.tick();
        self.next().unwrap()
    }

    /// The engine dies over the next request.
    fn die(&mut self) -> bool {
        self.next().unwrap();
        self.engine = Engine::default();
        self.client.engine_died(self.wanted.playhead, self.wall)
    }
}

#[test]
fn nothing_is_asked_while_paused_or_before_the_screen_is_ready() {
    let mut page = Page::new();
    page.wanted.speed = Some(10.0);
    assert_eq!(page.next(), None);
    page.wanted.speed = None;
    page.client.tick();
    assert_eq!(page.next(), None);
}

#[test]
fn a_far_seek_goes_on_in_slices_and_questions_wait_for_it() {
    let mut page = Page::new();
    page.seek(36_000);
    page.client.ask(Request::Status, 1);
    let first = page.next().unwrap();
    assert_eq!(page.deliver(first).unwrap().frame.stop, Stop::OutOfBudget);
    assert!(!page.client.is_settled() && page.answers.is_empty());

    assert_eq!(page.settle().unwrap().frame.now, Time::from_secs(36_000));
    assert!(matches!(&page.answers[..], [(1, Reply::Text(it))] if it.contains("10:00:00")));
}

#[test]
fn a_seek_overtakes_the_playback_in_flight() {
    let mut page = Page::new();
    let stride = page.play();
    assert_eq!(page.client.heading(), Some(Time::from_secs(10)));
    page.seek(3);
    assert_eq!(page.client.heading(), None);
    assert_eq!(page.deliver(stride).unwrap().cause, Cause::Overtaken);
    let last = page.settle().unwrap();
    assert_eq!(
        (last.cause, last.frame.now),
        (Cause::Seek, Time::from_secs(3))
    );
}

#[test]
fn an_edit_lets_the_playback_in_flight_count() {
    let mut page = Page::new();
    let stride = page.play();
    page.wanted.document = Arc::new(Document {
        seed: 77,
        ..(*page.wanted.document).clone()
    });
    page.client.refresh();
    assert_eq!(page.deliver(stride).unwrap().cause, Cause::Playback(None));
    assert!(matches!(page.next(), Some(Request::Change(_))));
}

#[test]
fn a_frame_of_the_flow_that_was_open_before_is_not_shown() {
    let mut page = Page::new();
    let stride = page.play();
    page.client.start_afresh();
    assert!(page.deliver(stride).is_none());
    assert!(matches!(page.next(), Some(Request::Load(_))));
}

#[test]
fn frames_and_questions_take_turns() {
    let mut page = Page::new();
    (1..=2).for_each(|asker| page.client.ask(Request::Status, asker));
    let is_frame = [(); 5].map(|()| {
        let request = page.play();
        page.deliver(request).is_some()
    });
    assert_eq!(is_frame, [true, false, true, false, true]);
}

#[test]
fn a_search_ends_where_the_queue_fills() {
    let mut page = Page::new();
    page.client.redirect(Some(Time::ZERO));
    let found = page.settle().unwrap();
    assert!(matches!(
        (found.cause, found.frame.stop),
        (Cause::Search, Stop::Filled(_))
    ));
    assert!((590..=610).contains(&found.frame.now.whole_secs()));
    page.client.refresh();
    assert_eq!(page.settle().unwrap().cause, Cause::Seek);
}

#[test]
fn after_a_death_the_run_comes_back_and_the_question_is_answered() {
    let mut page = Page::new();
    page.seek(120);
    page.client.ask(Request::Status, 1);
    page.settle();
    page.client.ask(Request::Status, 2);
    assert!(page.die());
    assert_eq!(page.settle().unwrap().frame.now, Time::from_secs(120));
    assert_eq!(page.answers[0].1, page.answers[1].1);
}

#[test]
fn a_question_that_kills_twice_is_not_put_again() {
    let mut page = Page::new();
    page.client.ask(Request::Status, 1);
    assert!(page.die());
    while !page.client.is_settled() {
        let request = page.next().unwrap();
        page.deliver(request);
    }
    assert!(page.die());
    assert!(page.settle().is_some() && page.answers.is_empty());
}

#[test]
fn three_deaths_in_a_row_end_it_until_playback_is_asked_for() {
    let mut page = Page::new();
    page.seek(60);
    page.client.ask(Request::Status, 1);
    assert_eq!([(); 3].map(|()| page.die()), [true, true, false]);
    assert!(page.client.is_settled() && page.next().is_none());

    page.client.resume();
    page.client.refresh();
    assert!(page.die());
}

#[test]
fn deaths_far_apart_in_a_run_that_moves_on_are_all_survived() {
    let mut page = Page::new();
    for minute in 1..=5 {
        page.seek(60 * minute);
        page.wall += 120_000.0;
        page.settle();
        page.client.refresh();
        assert!(page.die());
    }
}
