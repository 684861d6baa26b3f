#[headroom_shared::test]
fn the_folder_holds_the_recordings() {
    let recordings = headroom_shared::entries("nifi/observed");
    assert!(recordings.iter().any(|it| it.ends_with("plants")));
}

#[headroom_shared::test]
#[should_panic = "holds no such/folder"]
fn asking_for_what_it_lacks_fails() {
    headroom_shared::entries("such/folder");
}
