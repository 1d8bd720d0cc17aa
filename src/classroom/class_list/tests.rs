use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn parse(text: &str) -> Result<Vec<Entry>, ListError> {
    Table::read(text, &Choices::default())?.entries()
}

/// Each student as `number=name`, or as the name alone.
fn read_with(text: &str, choices: &Choices) -> String {
    let table = Table::read(text, choices).unwrap();
    let entries = table.entries().unwrap_or_else(|error| panic!("{error:?} in {table:?}"));
    let show =
        |Entry { number, name, .. }| number.map_or(name.clone(), |it| format!("{it}={name}"));
    entries.into_iter().map(show).collect::<Vec<_>>().join("|")
}

fn read(text: &str) -> String {
    read_with(text, &Choices::default())
}

/// Reads each list as it is, and with every other separator in place of its tabs.
fn assert_reads(lists: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (text, expected) in lists {
        for separator in ["\t", ",", ";", ", ", " | "] {
            let text = text.replace('\t', separator);
            let got = parse(&text).map(|_| read(&text));
            if got.as_deref() != Ok(*expected) {
                wrong.push(format!("{text:?} gave {got:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_list_is_the_same_however_it_is_laid_out() {
    for text in [
        "0315\t김민수\n0316\tAda King",
        "0315,김민수\r\n0316,Ada King\r\n",
        "0315; 김민수\r0316; Ada King",
        "0315 김민수\n0316   Ada King",
        "김민수 0315\nAda King 0316",
        "0315 - 김민수\n0316 - Ada King",
        "0315. 김민수\n0316번\u{3000}Ada\u{a0}King",
        "'0315\t김민수\u{200b}\n０３１６\tAda King",
        "\n\t\t\n\t0315\t김민수\t\n\n\t0316\tAda King\t\n\t\t",
        "\u{feff}\"학번\",\"이름\"\n\"0315\",\"김민수\"\n\"0316\",\"Ada King\"",
        "NAME;Student No.\n김민수;0315\nAda King;0316",
        "Student ID Full name\n0315 김민수\n0316 Ada King",
        "2학년 3반\n0315 김민수\n0316 Ada King",
        "2026 Spring\n0315 김민수\n0316 Ada King",
        "Algorithms\t\n\n0315\t김민수\n0316\tAda King",
        "Algorithms, room 4\nid\tname\n0315\t김민수\n0316\tAda King",
        // A late joiner, typed under what was pasted.
        "학번\t이름\n0315\t김민수\n0316 Ada King",
        "0315\t김민수\n0316, Ada King",
    ] {
        assert_eq!(read(text), "0315=김민수|0316=Ada King", "{text:?}");
    }
}

#[test]
fn korean_schools_lists() {
    for text in [
        "학년 반 번호 성명\n2 3 1 김민수\n2 3 2 남궁하늘",
        "번호 성명 성별\n1 김민수 남\n2 남궁하늘 여",
        "2026학년도 명렬표\t\t\t\t\n담임\t성명\t박지훈\t\t\n학년\t반\t번호\t성  명\t비고\n\
         2\t3\t1\t김민수\t\"반장\n전입\"\n2\t3\t2\t남궁하늘\t",
        "연번\t\"출석\n번호\"\t성명(한글)\t성명(영문)\n7\t1\t김민수\tKim\n8\t2\t남궁하늘\tNamgung",
        "번호\t성명\t1\t2\n1\t김민수\t\t/\n\n번호\t성명\t1\t2\n2\t남궁하늘\t\t",
        "번호,성명\n1.0,김민수\n2.0,남궁하늘",
        "번호,성,이름\n1,김,민수\n2,남궁,하늘",
    ] {
        assert_eq!(read(text), "1=김민수|2=남궁하늘", "{text:?}");
    }
    assert_eq!(read("반/번호\t성명\n3/1\t김민수\n4/1\t김민수"), "3/1=김민수|4/1=김민수");
}

#[test]
fn a_universitys_list_gives_the_student_id_and_not_the_row() {
    for text in [
        "No.\t학과\t학번\t이름\n1\t컴퓨터공학부\t2025-12345\t김민수\n2\t\tB123456\tLi Wei",
        "No. 학과 학번 이름\n1 컴퓨터 공학부 2025-12345 김민수\n2 수학과 B123456 Li Wei",
        "번호,이름,학번,연락처\n1,김민수,2025-12345,010-1\n2,Li Wei,B123456",
    ] {
        assert_eq!(read(text), "2025-12345=김민수|B123456=Li Wei", "{text:?}");
    }
}

#[test]
fn english_lists() {
    for text in [
        "Student ID, Last name, First name\n7, van Dyke, Mary Ann\n8, O'Neil, Sam",
        "First name,Surname,ID number,Email\nMary Ann,van Dyke,7,m@x.test\nSam,O'Neil,8,",
        "#\tSurname\tName\n7\tvan Dyke\tMary Ann\n8\tO'Neil\tSam",
    ] {
        assert_eq!(read(text), "7=Mary Ann van Dyke|8=Sam O'Neil", "{text:?}");
    }
    for text in [
        "Student,ID\n\"King, Ada\",7\n\"Ng, \"\"Al\"\"\",8",
        "7\tKing, Ada\n8\tNg, \"Al\"",
        "7;King, Ada\n8;Ng, \"Al\"",
    ] {
        assert_eq!(read(text), "7=King, Ada|8=Ng, \"Al\"", "{text:?}");
    }
}

#[test]
fn names_alone_may_hold_namesakes() {
    for text in [
        "김민수\nAda King\n김민수",
        "이름\n김민수\nAda King\n김민수",
        "Student list\n\n김민수\nAda King\n김민수",
        "순번\t반\t성명\n1\t3\t김민수\n2\t3\tAda King\n3\t3\t김민수",
    ] {
        assert_eq!(read(text), "김민수|Ada King|김민수", "{text:?}");
    }
    assert_eq!(read("Sid\nEllen Page\nAwa Fall"), "Sid|Ellen Page|Awa Fall");
    assert_eq!(read("Awa Fall\nAlex2\n=1+1"), "Awa Fall|Alex2|=1+1");
    assert_eq!(read("Name\nKing, Ada\nSam 2"), "King, Ada|Sam 2");
}

#[test]
fn a_lone_quotation_mark_is_text() {
    assert_reads(&[
        (
            "학번\t학과\t이름\n20250001\t컴공\t김민수\n20250002\t\"\t이서연\n20250003\t\"\t박지훈",
            "20250001=김민수|20250002=이서연|20250003=박지훈",
        ),
        ("ID\tName\tMajor\n1\tAda\tCS\n2\tBo\t\"\n3\tCy\t\"\n4\tDi\t\"", "1=Ada|2=Bo|3=Cy|4=Di"),
        ("ID\tName\tNote\n1\tAda\t\"late\n2\t\"Al\" Ng\t\n3\tCy\t5\"", "1=Ada|2=\"Al\" Ng|3=Cy"),
        ("ID\tName\tNote\n1\tAda\t\"\nlate\"\n2\tBo\t\"new\n\"", "1=Ada|2=Bo"),
    ]);
}

#[test]
fn a_number_is_never_left_in_a_name() {
    let both = "20301=김민수|20302=Ada King";
    assert_reads(&[
        ("김민수(20301)\nAda King(20302)", both),
        ("김민수 (20301)\nAda King (20302)", both),
        ("김민수(20301)\nAda King (20302)", both),
        ("이름\n20301 김민수\n20302 Ada King", both),
        ("Name\n김민수20301\n20302_Ada King", both),
        ("김민수（20301）\nAda King（20302）", both),
        ("학번(이름)\n20301(김민수)\n20302(Ada King)", both),
        ("20301김민수\n20302.Ada King", both),
        ("이름\t학과\n김민수(20301)\t컴공\n20302 Ada King\t수학", both),
        ("학번\t학과\t이름\n20301\t컴공\t김민수\n20302 Ada King", both),
        ("번호\t이름\n1\t김민수(20301)\n2\tAda King [20302]", "1=김민수|2=Ada King"),
        ("1.김민수\n2)이서연\n3번 박지훈", "1=김민수|2=이서연|3=박지훈"),
        ("Ada\nBo\n20301 김민수", "Ada|Bo|20301=김민수"),
    ]);
}

#[test]
fn a_learning_platforms_export() {
    assert_reads(&[
        (
            "OrgDefinedId\tLast Name\tFirst Name\tEnd-of-Line Indicator\n#0260001\tReed\tMina\t#",
            "0260001=Mina Reed",
        ),
        (
            "Student\tID\tSIS User ID\tLab\n    Points Possible\t\t\t10\n\"Reed, Mina\"\t501\t2026001\t9",
            "2026001=Reed, Mina",
        ),
        (
            "Student\tID\tSIS User ID\tLab\n\t\t\tManual Posting\n    Posting Policy\t\t\t\n\
                 Points Possible\t\t\t10\n\
             \"Reed, Mina\"\t501\t2026001\t9\n\"Student, Test\"\t502\t\t",
            "2026001=Reed, Mina",
        ),
        ("Student\tID\tSIS User ID\nMina Reed\t501\t", "501=Mina Reed"),
        (
            "id\tlast_name\tfirst_name\nmreed\tReed\tMina\ntcole2\tCole\tTheo",
            "mreed=Mina Reed|tcole2=Theo Cole",
        ),
        ("아이디\t이름\nminsu\t김민수\nsy.lee\t이서연", "minsu=김민수|sy.lee=이서연"),
        ("First name\tLast name\tID number\nMina\tReed\t\nTheo\tCole\t", "Mina Reed|Theo Cole"),
        ("First name\tLast name\tID number\nMina\tReed\t\nTheo\tCole\t7", "Mina Reed|7=Theo Cole"),
        ("이름\t학번\n김민수\t\n이서연\t-", "김민수|이서연"),
    ]);
}

#[test]
fn homerooms_tell_roll_numbers_apart() {
    assert_reads(&[
        ("학년\t반\t번호\t성명\n2\t3\t1\t류민아\n2\t4\t1\t한별", "3-1=류민아|4-1=한별"),
        ("학년 반 번호 성명\n2학년 3반 1번 류민아\n2학년 4반 1번 한별", "3-1=류민아|4-1=한별"),
        ("학년\t반\t번호\t성명\n1\t3\t1\t류민아\n2\t4\t1\t한별", "1-3-1=류민아|2-4-1=한별"),
        ("학년\t반\t번호\t성명\n2\t3\t1\t류민아\n\t\t2\t한별", "1=류민아|2=한별"),
        ("학년\t번호\t성명\n2학년\t1\t류민아\n3학년\t1\t한별", "2-1=류민아|3-1=한별"),
        ("학년\t반\t번호\t성명\n２\t３\t1\t류민아\n2\t4.0\t1\t한별", "3-1=류민아|4-1=한별"),
        ("Class\tNo.\tName\n7A\t1\tMina Reed\n7B\t1\tTheo Cole", "7A-1=Mina Reed|7B-1=Theo Cole"),
        ("반\t학번\t성명\n3\t20301\t류민아\n4\t20401\t한별", "20301=류민아|20401=한별"),
    ]);
}

#[test]
fn titles_totals_and_the_feet_of_pages_are_unticked() {
    let both = "1=류민아|2=한별";
    assert_reads(&[
        (
            "번호\t성명\n1\t류민아\n1 / 2\t\n2026.03.02.\t한빛고등학교\n\
             번호\t성명\n2\t한별\n2 / 2\t\n2026. 3. 2.\t한빛고",
            both,
        ),
        ("번호 성명\n1 류민아\n1 / 2\n2026.03.02. 한빛고\n번호 성명\n2 한별\n- 2 -", both),
        ("학년\t반\t번호\t성명\n2\t3\t1\t류민아\n2026-03-02\t\t\t한빛고\n2\t3\t2\t한별", both),
        ("번호\t이름\n1\t류민아\n2\t한별\n3\t\n합계\t2명", both),
        ("No.\tName\n1\t류민아\nPage 1 of 2\t\n3/2/2026\tHill High\n2\t한별\nTotal\t2", both),
        ("Period 3\n1 류민아\n2 한별\n2 students", both),
        ("Pupil name\nMina Reed\nTheo Cole", "Mina Reed|Theo Cole"),
        ("Child's name\nMina Reed\nTheo Cole", "Mina Reed|Theo Cole"),
        ("Art class\nMina Reed\nTheo Cole\nTotal: 2 students", "Mina Reed|Theo Cole"),
        ("정보 수업\n류민아\n한별\n이상 2명", "류민아|한별"),
    ]);
    let table = Table::read("정보 수업\n\n류민아\n이상 1명", &Choices::default()).unwrap();
    let ticks: Vec<_> = table.rows.iter().map(|row| (row.line, row.ticked)).collect();
    assert_eq!(ticks, [(1, false), (3, true), (4, false)]);
}

#[test]
fn a_name_that_holds_a_titles_word_is_a_student() {
    assert_reads(&[
        ("김명렬\n이서연\n박지훈", "김명렬|이서연|박지훈"),
        ("1 박학기\n2 이서연\n3 반기문\n4 명재현", "1=박학기|2=이서연|3=반기문|4=명재현"),
        ("1\tEmma List\n2\tAwa Fall\n3\tEllen Page", "1=Emma List|2=Awa Fall|3=Ellen Page"),
        ("1\t가\n번호\t이름\n2\t나", "1=가|2=나"),
    ]);
}

#[test]
fn a_full_name_stands_alone() {
    assert_reads(&[
        ("번호\t성명\t성\n1\t류민아\t여", "1=류민아"),
        ("번호\t이름\t성\n1\t류민아\t여\n2\t한별\t남", "1=류민아|2=한별"),
        ("번호\t성명\t성\n1\t류민아\tF", "1=류민아"),
        ("번호\t성명\t성\n1\t류민아\t류", "1=류민아"),
        ("Student ID\tName\tLast Name\n1\tMina Reed\tReed", "1=Mina Reed"),
    ]);
}

#[test]
fn the_teachers_choices_replace_the_guess() {
    use Role::*;
    let text = "2\t3\t1\tReed\tMina\n2\t4\t1\tCole\tTheo\n2\t4\t2\tNg\tAl";
    let columns = vec![Ignored, Homeroom, Number, FamilyName, GivenName];
    let choices = Choices { columns, ticks: [(2, false)].into() };
    assert_eq!(read_with(text, &choices), "3-1=Mina Reed|4-2=Al Ng");
    let tick = |line| Choices { ticks: [(line, true)].into(), ..Choices::default() };
    assert_eq!(read_with("Emma List\nAl Ng", &tick(1)), "Emma List|Al Ng");
}

#[test]
fn a_chosen_number_or_name_takes_the_role_from_the_guessed_column() {
    use Role::*;
    let text = "Badge\tKnown as\tNo.\tName\n77001\tMina\t1\tWilhelmina Reed";
    for (columns, roles, student) in [
        (vec![], [Ignored, Ignored, Number, Name], "1=Wilhelmina Reed"),
        (vec![Number], [Number, Ignored, Ignored, Name], "77001=Wilhelmina Reed"),
        (vec![Ignored, Name], [Ignored, Name, Number, Ignored], "1=Mina"),
    ] {
        let choices = Choices { columns, ..Choices::default() };
        assert_eq!(Table::read(text, &choices).unwrap().columns, roles);
        assert_eq!(read_with(text, &choices), student);
    }
}

#[test]
fn the_schools_number_beats_a_platforms_own_key() {
    assert_reads(&[
        (
            "Student Name\tStudent ID\tStudent SIS ID\nMina Reed\t41200\t017000111",
            "017000111=Mina Reed",
        ),
        ("Student Name\tStudent ID\tStudent SIS ID\nMina Reed\t41200\t", "41200=Mina Reed"),
        ("Student\tID\tSIS User ID\tSIS Login ID\nMina Reed\t501\t26001\t9001", "26001=Mina Reed"),
    ]);
}

#[test]
fn a_heading_that_resembles_a_known_one_gets_its_role() {
    assert_reads(&[
        ("ID\tStudent Last\tStudent First Middle\n7700123\tREED\tMINA JO", "7700123=MINA JO REED"),
        ("Legal surname\tLegal forename\tLast access\nReed\tMina\tnever", "Mina Reed"),
        ("ID\tLast First Middle\n7\tReed Mina Jo", "7=Reed Mina Jo"),
        ("Candidate number\tCandidate name\tMark\n4101\tMina Reed\t90", "4101=Mina Reed"),
        ("접수번호\t발표자명\n101\t류민아\n102\t한별", "101=류민아|102=한별"),
        ("학번\t교육생 성명\t이메일\n20301\t류민아\tm@x.test", "20301=류민아"),
        ("학번\t이름\t학적번호\n\t류민아\t77001", "77001=류민아"),
    ]);
}

#[test]
fn a_heading_that_resembles_a_known_one_is_no_student() {
    for heading in ["참가자명", "교육생 이름", "수강생명", "응시자 성명", "성함", "Participants"]
    {
        assert_eq!(read(&format!("{heading}\n류민아\n한별")), "류민아|한별", "{heading}");
        assert_eq!(read(&format!("{heading}\n1 류민아\n2 한별")), "1=류민아|2=한별", "{heading}");
    }
    assert_eq!(read("박성명\n이자명\n김이름\n최재명"), "박성명|이자명|김이름|최재명");
    assert_eq!(read("성,이름\n성,하늘\n김,민수"), "성하늘|김민수");
}

#[test]
fn a_column_that_may_be_the_name_or_the_number_is_asked_about() {
    for (text, column) in [
        ("No.\tName\tMatriculation number\n1\tMina Reed\t77001", 3),
        ("번호\t성명\t학적번호\n1\t류민아\t77001", 3),
        ("Student ID\tName\tCampus ID\n41200\tMina Reed\t77001", 3),
        ("ID\tSurname\tVorname\n7\tReed\tMina", 3),
        ("ID\tProject name\tWho\n7\tMaze\tMina Reed", 3),
        ("ID\t한글 이름\t영문 이름\n7\t류민아\tMina Ryu", 2),
        ("발표자명\t점수\n류민아\t90", 2),
    ] {
        assert_eq!(parse(text), Err(Cause::ColumnUnclear(column).at(2)), "{text:?}");
    }
}

#[test]
fn a_name_or_a_number_of_something_else_raises_no_question() {
    assert_reads(&[
        ("번호\t성명\t전화번호\t보호자 성명\n1\t류민아\t010-1234-5678\t류한결", "1=류민아"),
        ("ID\tName\tPhone number\tSection ID\n7\tMina Reed\t5550100\t31", "7=Mina Reed"),
        ("ID\tFirst name\tMiddle name\tLast name\n7\tMina\tJo\tReed", "7=Mina Reed"),
    ]);
}

#[test]
fn a_late_joiner_may_be_typed_with_their_homeroom() {
    for typed in
        ["4-2 최세찌", "4-2최세찌", "최세찌 4-2", "최세찌(4-2)", "4 2 최세찌", "4반 2번 최세찌"]
    {
        let text = format!("반\t번호\t성명\n3\t1\t류민아\n4\t1\t한별\n{typed}");
        assert_reads(&[(&text, "3-1=류민아|4-1=한별|4-2=최세찌")]);
    }
}

#[test]
fn a_title_may_start_with_a_homeroom_or_a_term() {
    assert_reads(&[
        ("3-2 학생 명단\n류민아\n한별", "류민아|한별"),
        ("3-2 컴퓨터\n1\t류민아\n2\t한별", "1=류민아|2=한별"),
        ("2026-1 자료구조\n번호\t성명\n1\t류민아\n2\t한별", "1=류민아|2=한별"),
    ]);
}

#[test]
fn a_report_of_several_tables_gives_each_student_once() {
    let report = "1. Overview\nTopic\tLab 3\nPeople who came\t2\nLength\t45m\n\n\
        2. Attendance\nName\tFirst Join\tRole\nAda King\t14:00\tGuest\nSam Ng\t14:02\tGuest\n\n\
        3. Comings and goings\nName\tJoin Time\tLeave Time\nAda King\t14:00\t14:10\n\
        Sam Ng\t14:02\t14:45\nAda King\t14:12\t14:45\n\n\
        4. Reactions\t\t\nName\tKind\t\nSam Ng\tRaised a hand\t";
    assert_reads(&[
        (report, "Ada King|Sam Ng"),
        // A later table may hold other students, and a later page may hold a namesake.
        ("번호\t성명\n1\t류민아\n번호\t이름\n2\t류민아\n3\t한별", "1=류민아|2=류민아|3=한별"),
        ("Name\tNote\nAda\tnew\nName\tNote\nAda\tlate", "Ada|Ada"),
    ]);
}

#[test]
fn a_word_that_says_there_is_no_number_is_not_one() {
    assert_reads(&[
        ("ID\tName\nN/A\tAda\nn/a\tNan\n7\tSam", "Ada|Nan|7=Sam"),
        ("NaN\t김민수\n20302\t이서연\n20303\t한별", "김민수|20302=이서연|20303=한별"),
        ("학년\t반\t번호\t성명\nn/a\t3\t1\t류민아\n2\t4\t1\t한별", "3-1=류민아|4-1=한별"),
    ]);
}

#[test]
fn a_spreadsheets_error_is_refused_unless_its_column_is_ignored() {
    for (text, error, line) in [
        ("학번\t이름\n#N/A\t김민수\n20302\t이서연", "#N/A", 2),
        ("학번\t이름\n20301\t김민수\n20302\t#REF!", "#REF!", 3),
        ("학번\t이름\n#####\t김민수\n20302\t이서연", "#####", 2),
        ("#DIV/0!\t김민수\n20302\t이서연\n20303\t한별", "#DIV/0!", 1),
        ("김민수\n#N/A", "#N/A", 2),
    ] {
        assert_eq!(parse(text), Err(Cause::SpreadsheetError(error.into()).at(line)), "{text:?}");
    }
    assert_eq!(read("학번\t이름\t평균\n20301\t김민수\t#DIV/0!"), "20301=김민수");
}

#[test]
fn a_first_student_with_a_faulty_number_is_not_taken_for_a_title() {
    let rest = "20302\t이서연\n20303\t한별";
    let refused = parse(&format!("20301?\t김민수\n{rest}"));
    assert_eq!(refused, Err(Cause::BadNumber("20301?".into()).at(1)));
    assert_eq!(read(&format!("자료구조\t월요일\n{rest}")), "20302=이서연|20303=한별");
    assert_eq!(read(&format!("2학년\t3반\n{rest}")), "20302=이서연|20303=한별");
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    use Cause::*;
    let repeated = |number: &str, first| NumberRepeated { number: number.into(), first };
    for (text, error) in [
        ("1 가\n\n\n2 나\r\n\r\n01 다", repeated("01", 1).at(6)),
        ("번호,이름,비고\nb1,가,\"a\nb\"\nB1,나,", repeated("B1", 2).at(4)),
        ("2\t3\t1\t김민수\n2\t3\t2\t이서연", ColumnUnclear(1).at(1)),
        ("7,King,Ada\n8,Ng,Al", ColumnUnclear(2).at(1)),
        ("김민수, 이서연, 박지훈", ColumnUnclear(1).at(1)),
        ("0315\n0316", NoName.at(1)),
        ("번호\t비고\n1\t반장\n2\t", ColumnUnclear(2).at(2)),
        ("Matrikel\tName\n7\tAda\n8\tAl", ColumnUnclear(1).at(2)),
        ("번호\t성명\t번호\t성명\n1\t가\t3\t다", ColumnUnclear(4).at(2)),
        ("ID,Name\n7,King, Ada", ColumnUnclear(3).at(2)),
        ("1\t가\n2\t나\t3\t다\n4\t라", ColumnUnclear(3).at(2)),
        ("ID First Last\n7 Mary Ann Lee", ColumnUnclear(4).at(2)),
        ("학번\t이름\n20301\t가\n20302\t", NoName.at(3)),
        ("학번\t이름\n20301\t가\n나\t20302", NoName.at(3)),
        ("학번\t이름\n2.02501E+11\t가", BadNumber("2.02501E+11".into()).at(2)),
    ] {
        assert_eq!(parse(text), Err(error), "{text:?}");
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let error = parse("7 Ada\n7 Al").unwrap_err();
    assert_eq!((error.code(), error.line), ("number_repeated", Some(2)));
    assert!(error.words().en.starts_with("Line 2: The number 7 is on line 1 too."));
    assert!(error.words().ko.starts_with("2번째 줄: 1번째 줄과 번호가 같습니다(7)."));
}

#[test]
fn each_limit_is_reached_and_not_passed() {
    let number = |length| format!("{} 가", "1".repeat(length));
    let padded = |length: usize| format!("a{}", "\n".repeat(length - 1));
    for (at_limit, past_it, code) in [
        (number(32), number(33), "cell_too_long"),
        ("가".repeat(100), "가".repeat(101), "cell_too_long"),
        (padded(256 * 1024), padded(256 * 1024 + 1), "list_too_large"),
        (format!("이름\t학번\n가{}", "\n-".repeat(4998)), "-\n".repeat(5001), "list_too_large"),
        (format!("가{}", "\t".repeat(499)), format!("가{}", "\t".repeat(500)), "list_too_large"),
        ("학번\t이름\n1\t가".into(), "학번\t이름\n\t".into(), "list_empty"),
        ("가".into(), String::new(), "list_empty"),
    ] {
        assert!(parse(&at_limit).is_ok(), "{code}");
        assert_eq!(parse(&past_it).unwrap_err().code(), code);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text_gives_named_students_or_a_refusal(
        text in "(학번|이름|Name|가|a|7|0|[ \t,;(.)\"\n\r\u{feff}-]){0,30}"
    ) {
        let entries = parse(&text).unwrap_or_default();
        for entry in &entries {
            prop_assert!(!entry.name.is_empty());
            prop_assert_ne!(entry.number.as_deref(), Some(""));
        }
    }
}
