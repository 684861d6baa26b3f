//! Share links. The scenario inside one is the `flow` target's.
#![no_main]

use headroom_flow::link::Link;

headroom_fuzz::target!(|text: &str| {
    if let Ok(link) = Link::read(text) {
        assert_eq!(
            Link::read(&link.fragment()).map(|it| it.document),
            Ok(link.document)
        );
    }
});
