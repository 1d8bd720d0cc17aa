use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn line(text: &str) -> Frame {
    Frame::Line(text.into())
}

/// Every frame up to the end, which is the end of the input unless another comes first.
fn decode<'a>(charset: Charset, reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Frame> {
    let mut codec = LineCodec::new(charset, Some(TelnetBinary::Auto));
    let mut buffer = BytesMut::new();
    let mut frames = Vec::new();
    let mut reads = reads.into_iter();
    while !matches!(frames.last(), Some(Frame::End(_))) {
        match codec.decode(&mut buffer).unwrap() {
            Some(frame) => frames.push(frame),
            None => {
                assert!(buffer.is_empty(), "the codec left bytes to pile up");
                match reads.next() {
                    Some(read) => buffer.extend(read),
                    None => frames.extend(codec.decode_eof(&mut buffer).unwrap()),
                }
            }
        }
        assert!(codec.editor.capacity() <= editor::MAX_LINE_BYTES);
    }
    frames
}

/// Checks the input whole, then byte by byte.
#[track_caller]
fn check_in(charset: Charset, input: &[u8], expected: &[Frame]) {
    let mut expected = expected.to_vec();
    if !matches!(expected.last(), Some(Frame::End(_))) {
        expected.push(Frame::End(CloseReason::EndOfInput));
    }
    assert_eq!(decode(charset, [input]), expected);
    assert_eq!(decode(charset, input.chunks(1)), expected);
}

#[track_caller]
fn check(input: &[u8], expected: &[Frame]) {
    check_in(Charset::Utf8, input, expected);
}

#[test]
fn every_line_end() {
    check(b"1\r\n2\n3\r\x004\r5", &["1", "2", "3", "4", "5"].map(line));
    check(b"\r\n\n\r\r\n", &["", "", "", ""].map(line));
    check(b"1\r\xff\xf1\n", &[line("1")]);
}

#[test]
fn a_whole_line_leaves_nothing_that_would_make_the_loop_yield() {
    for mut input in ["123\r\n", "123\n"].map(BytesMut::from) {
        assert_eq!(LineCodec::default().decode(&mut input).unwrap(), Some(line("123")));
        assert_eq!(input, "");
    }
}

#[test]
fn puttys_offers_are_declined_and_its_refusals_ignored() {
    let declined =
        [(254, 0x1f), (254, 0x20), (254, 0x18), (254, 0x27), (252, 1), (254, 3), (252, 3)];
    check(
        b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03\xff\xfc\x01\xff\xfe\x03",
        &declined.map(|(verb, option)| Frame::Negotiation([255, verb, option])),
    );
}

#[test]
fn commands_leave_the_line_around_them_whole() {
    check(b"1\xff\xfa\x18a\r\n\xff\xff\xf0b\xff\xf02\xff\xf23\n", &[line("123")]);
    check(b"12\xff\xed\xff\xfd\x063\n", &[Frame::Negotiation([255, 252, 6]), line("123")]);
    check(b"12\xff\xf63\n", &[Frame::AreYouThere, line("123")]);
}

#[test]
fn interrupts_and_ends() {
    for interrupt in [&b"12\x03"[..], b"12\xff\xf4", b"\xff\xfa\x18\xff\xf4"] {
        check(interrupt, &[Frame::End(CloseReason::Interrupted)]);
    }
    check(b"1\n23\x04ignored\n", &[line("1"), line("23")]);
    check(b"1\n\xff\xecignored\n", &[line("1")]);
}

#[test]
fn erasing_takes_a_character_not_a_byte() {
    check("1묵\x08😀\x7f23\n\x08\x08\n".as_bytes(), &[line("123"), line("")]);
    check(b"19\xff\xf723\n456\xff\xf8789\n", &[line("123"), line("789")]);
    check(b"1\xeb\xac\x08\x08\n", &[line("1")]);
    // The second byte of 똠 is the letter c.
    check_in(Charset::Cp949, b"a\x8c\x63\x08\xb9\xac\xc2\xee\x08b\x08\n", &[line("a묵")]);
}

#[test]
fn a_terminals_other_erase_keys_take_a_word_or_the_line() {
    check(b"1\x1523\n", &[line("23")]);
    for key in ["\x17", "\x1b\x7f", "\x1b\x08"] {
        check(
            format!("name 홍길동 {key}Ada\n1{key}{key}23\n").as_bytes(),
            &[line("name Ada"), line("23")],
        );
    }
    check(format!("{}\x15123\n", "x".repeat(300)).as_bytes(), &[line("123")]);
    check(b"13\x1b[D\x1512\n", &[Frame::Unreadable(BadLine::CursorMoved)]);
}

#[test]
fn a_line_from_telnet_that_is_in_neither_character_set_has_lost_a_byte() {
    // 김종국, less the 0x85 of 종. Then 묵 in CP949.
    check(
        b"\xea\xb9\x80\xec\xa2\xea\xb5\xad\r\n\xb9\xac\r\n",
        &[BadLine::Mangled, BadLine::Undecodable].map(Frame::Unreadable),
    );
}

#[test]
fn a_paste_that_a_read_cuts_after_one_character_is_not_typing_key_by_key() {
    let may_be_gnu_telnet = |read: &str| {
        let mut codec = LineCodec::default();
        let mut input = BytesMut::from(read);
        while codec.decode(&mut input).unwrap().is_some() {}
        codec.client.may_be_gnu_telnet()
    };
    assert!(may_be_gnu_telnet("123\r\n4") && !may_be_gnu_telnet("4"));
}

#[test]
fn escape_sequences_and_stray_controls_are_dropped() {
    check(
        b"\x1b[D1\x1b[A\x1bOP2\x1b[1;5C\x1b[17~\x1b[200~\x00\x073\x1b(B\x1b]0;title\x07\x1b]0;t\x1b\\\n",
        &[line("123")],
    );
    check(b"\x1b123\x1b[\n456\n", &[line("123"), line("456")]);
    check(b"1\t2\t3\n", &[line("1 2 3")]);
}

#[test]
fn a_line_in_which_the_cursor_went_back_is_refused() {
    let refused = Frame::Unreadable(BadLine::CursorMoved);
    for key in ["\x1b[D", "\x1bOD", "\x1b[1;5D", "\x1b[H", "\x1b[1~", "\x1bb", "\x01", "\x02"] {
        check(format!("73{key}1\n713\n").as_bytes(), &[refused.clone(), line("713")]);
    }
}

#[test]
fn a_command_inside_a_character_is_read_as_the_byte_that_telnet_mistook() {
    let timing_mark = Frame::Negotiation([255, 252, 6]);
    for (input, text) in [
        (&b"\xec\xff\xf4\xff\xfd\x06\x81\r\n"[..], "상"),
        (b"\xeb\xff\xf5\xff\xfd\x06\x99\r\n", "동"),
        (b"\xec\xff\xed\xff\xfd\x06\xb0\r\n", "우"),
        (b"\xec\xff\xf3\xff\xfd\x06\x84\r\n", "위"),
        (b"\xf0\x9f\x98\xff\xf4\xff\xfd\x06\r\n", "😃"),
    ] {
        check(input, &[timing_mark.clone(), line(text)]);
    }
    // Neither a lost byte nor a long line turns a later one into Ctrl-C.
    check(b"\xec\xa2\xec\xff\xf4\x81\n", &[Frame::Unreadable(BadLine::Undecodable)]);
    let long = [&[b'x'; 300][..], b"\xec\xff\xf4\x81\n"].concat();
    check(&long, &[Frame::Unreadable(BadLine::TooLong)]);
}

#[test]
fn an_interrupt_is_real_between_characters_in_cp949_and_once_binary_is_agreed() {
    let interrupted = || Frame::End(CloseReason::Interrupted);
    check(b"\xeb\xac\xb5\xff\xf4", &[interrupted()]);
    check_in(Charset::Cp949, b"\xc2\xee\xff\xf4", &[interrupted()]);
    check(b"\xff\xfb\x00\xec\xff\xf4", &[Frame::Negotiation([255, 253, 0]), interrupted()]);
}

#[test]
fn the_rest_of_a_dropped_line_does_not_spoil_the_next() {
    let mut codec = LineCodec::default();
    // 유재석, of which telnet sends the first part before its own prompt, and more after it.
    codec.decode(&mut b"\xec\xff\xf3"[..].into()).unwrap();
    codec.drop_mangled_line();
    codec.options.ask_for_binary();
    let rest = [b"\xa0\xec\x9e\xac\xec\x84\xff\xfb\x00", "유재석\n".as_bytes()].concat();
    assert_eq!(codec.decode(&mut rest[..].into()).unwrap(), Some(line("유재석")));
}

#[test]
fn binary_is_agreed_to_and_only_a_change_is_answered() {
    let [will, wont, r#do, dont] = [251, 252, 253, 254].map(|verb| [255, verb, 0]);
    check(
        &[will, will, r#do, r#do, wont, wont, dont, dont].concat(),
        &[r#do, will, dont, wont].map(Frame::Negotiation),
    );
    for answer in [will, wont] {
        let mut codec = LineCodec::default();
        assert_eq!(codec.options.ask_for_binary().map(Negotiation::bytes), Some(r#do));
        assert_eq!(codec.decode(&mut answer[..].into()).unwrap(), None);
        assert_eq!(codec.options.ask_for_binary(), None);
    }
}

#[test]
fn the_character_set_is_never_guessed() {
    check(b"\xb9\xac\n\xc4\xa1\n", &[Frame::Unreadable(BadLine::Undecodable), line("ġ")]);
    check_in(
        Charset::Cp949,
        b"\xc4\xa1\n\xef\xbb\xbf1\n\xb9\n",
        &[line("치"), line("1"), Frame::Unreadable(BadLine::Undecodable)],
    );
    check(b"\xff\xff\n", &[Frame::Unreadable(BadLine::Undecodable)]);
    assert_eq!(encode("묵😀!".into(), Charset::Cp949), b"\xb9\xac?!");
    assert_eq!(encode("\u{2068}דנה\u{2069}".into(), Charset::Cp949), b"???");
}

#[test]
fn a_line_has_at_most_256_bytes() {
    let fits = "1".repeat(256);
    let too_long = Frame::Unreadable(BadLine::TooLong);
    check(
        format!("{fits}\n{fits}1\n123\n").as_bytes(),
        &[line(&fits), too_long.clone(), line("123")],
    );
    check(format!("{}\n1\n", "x".repeat(65_535)).as_bytes(), &[too_long, line("1")]);
}

#[test]
fn no_kind_of_input_goes_on_for_ever_without_a_line_end() {
    for (start, filler) in
        [(&b""[..], &b"x"[..]), (b"\xff\xfa", b"x\n"), (b"", b"\xff\xf1"), (b"", b"1\x08")]
    {
        let input = [start, &filler.repeat(65_536 / filler.len())].concat();
        check(&input, &[Frame::End(CloseReason::EndlessLine)]);
    }
}

#[test]
fn only_a_first_line_is_taken_for_http() {
    let http = [Frame::End(CloseReason::HttpRequest)];
    check(b"GET / HTTP/1.1\r\n", &http);
    check(format!("POST /{} HTTP/1.1\r\n", "a".repeat(500)).as_bytes(), &http);
    check(b"1\nGET / HTTP/1.1\n", &[line("1"), line("GET / HTTP/1.1")]);
}

/// Mostly bytes that mean something to a parser, which uniform noise would seldom line up.
fn telling_bytes() -> impl Strategy<Value = Vec<u8>> {
    let special =
        b"\xff\xff\xff\xfa\xf0\xfb\xfc\xfd\xfe\xf3\xf4\xf6\xf7\xf8\r\n\0\x08\x7f\x15\x17 \x1b[]OD\x07123\xeb\xac\xb5";
    let byte = prop_oneof![20 => proptest::sample::select(&special[..]), 1 => any::<u8>()]
        .prop_map(|byte| vec![byte]);
    let piece = prop_oneof![50 => byte, 1 => (0..300usize).prop_map(|length| vec![b'x'; length])];
    proptest::collection::vec(piece, 0..200).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_split_gives_the_same_frames_and_grows_nothing(
        input in telling_bytes(),
        sizes in proptest::collection::vec(1..40usize, 1..10),
        charset in proptest::sample::select(&[Charset::Utf8, Charset::Cp949][..]),
    ) {
        let mut rest = &input[..];
        let reads = sizes.iter().cycle().map_while(|&size| rest.split_off(..size.min(rest.len()).max(1)));
        let frames = decode(charset, reads);
        prop_assert_eq!(&frames, &decode(charset, [&input[..]]));
        for frame in frames {
            if let Frame::Line(line) = frame {
                prop_assert!(!line.contains(|c: char| c.is_ascii_control()), "{line:?}");
            }
        }
    }
}
