//! What reaches the results file and the sheets.

use super::*;
use crate::classroom::sheets::as_text;

#[tokio::test(start_paused = true)]
async fn a_full_disk_loses_nothing_and_writing_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["results.db", "copy.db"].map(|name| folder.path().join(name));
    let open = |file| Classroom::open(SETTINGS, Some(file), Arc::new(Metrics::new())).unwrap();
    let classroom = open(&file);
    let mut seat = join(&classroom);
    classroom.store.limit_pages(1);
    for round in 1..=2 {
        seat.named(&format!("name {round}"));
        (0..500).for_each(|_| seat.win_in(1));
        assert!(classroom.store.flush().is_err());
    }
    assert!(classroom.store.error().unwrap().contains("full"));
    assert_eq!(stored(&classroom, 2), ["name 2"; 1000], "the teacher can still download them");
    assert!(
        String::from_utf8(classroom.players_csv().unwrap()).unwrap().contains("1,name 2,1,1000,")
    );

    let message = classroom.save_results().unwrap_err().to_string();
    let rescued = message.split_once("every game is in ").unwrap().1;
    assert_eq!(std::fs::read(rescued).unwrap(), classroom.results_csv().unwrap());
    std::fs::remove_file(rescued).unwrap();

    classroom.store.limit_pages(1000);
    classroom.store.flush().unwrap();
    assert_eq!(classroom.store.error(), None);
    std::fs::copy(&file, &copy).unwrap();
    assert_eq!(stored(&open(&copy), 2), ["name 2"; 1000]);
}

#[test]
fn a_spreadsheet_gets_names_as_text() {
    for name in
        ["=1+1", "+82", "-a", "@me", "＝1", "007", "3-12", "1/2", "1e5", "3월 2일", "202612345678"]
    {
        assert_eq!(as_text(name), format!("'{name}"));
    }
    for name in ["Ada", "민수", "20301", "a=b", "3반 민수", "e"] {
        assert_eq!(as_text(name), name);
    }
}
