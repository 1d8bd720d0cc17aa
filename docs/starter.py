"""숫자 야구 풀이 프로그램의 뼈대입니다. choose_guess만 고치면 됩니다.

A starter for a number baseball solver. Only choose_guess is yours to change.

    python3 starter.py HOST [PORT]                        연습 (practice)
    python3 starter.py HOST [PORT] --exam --resume CODE   시험, 쪽지의 코드로 (exam, with your slip)
"""

import argparse
import itertools
import json
import socket
import sys
from typing import Any, NamedTuple

ALL_GUESSES = ["".join(digits) for digits in itertools.permutations("123456789", 3)]
ADVICE = {
    "name_listed": "명단에 있는 이름입니다. --name 대신 --resume 뒤에 쪽지의 코드를 쓰세요.\n"
    "That name is on a class list. In place of --name, use --resume CODE, from your slip.",
    "names_full": "새 이름을 더 받을 수 없습니다. No room for more names: use --resume CODE.",
    "name_taken": "이미 사용 중인 이름입니다. 내 이름이면 --resume 코드를 쓰세요.\n"
    "That name is taken. If it is yours, use --resume CODE.",
    "unknown_code": "없는 코드입니다. 쪽지를 확인하거나 선생님께 새 코드를 받으세요.\n"
    "There is no such code. Check your slip, or ask the teacher for a new one.",
    "room_closed": "입장이 마감되었습니다. The teacher has closed the room.",
    "exams_full": "잠시 뒤에 다시 하세요. Too many exams are in progress: try again in a moment.",
    "results_unwritable": "서버가 결과를 저장할 수 없어 시험을 볼 수 없습니다. 선생님께 알리세요.\n"
    "The server cannot save results at present, so no exam can start. Tell the teacher.",
}


class Clue(NamedTuple):
    guess: str
    strikes: int
    balls: int


def choose_guess(clues: list[Clue]) -> str:
    """지금까지의 단서로 다음 수를 고릅니다. Picks the next guess from the clues so far."""
    # 단서를 보지 않고 차례로 다 해 봅니다. This ignores the clues, and tries each in turn.
    return ALL_GUESSES[len(clues)]


class Server:
    """One line out, one JSON object back."""

    def __init__(self, host: str, port: int) -> None:
        self.socket = socket.create_connection((host, port), timeout=30)
        self.lines = self.socket.makefile("rb")
        self.ask("json")
        self.ask("utf8")

    def ask(self, line: str) -> dict[str, Any]:
        self.socket.sendall(f"{line}\n".encode())
        for received in self.lines:
            if received.startswith(b"{"):  # The greeting comes before the first answer.
                answer: dict[str, Any] = json.loads(received)
                if "error" in answer:
                    sys.exit(ADVICE.get(answer["error"], f"{line!r}: {answer['error']}"))
                return answer
        sys.exit("The server closed the connection. It may be full, or this is its web port.")


def play(server: Server) -> int:
    """Plays one game, and returns how many guesses it took."""
    if server.ask("1").get("practice"):
        print("기록이 가득 차서 이번 판은 연습입니다. The record is full: this game is practice.")
    clues: list[Clue] = []
    while not clues or clues[-1].strikes < 3:
        guess = choose_guess(clues)
        answer = server.ask(guess)
        clues.append(Clue(guess, answer["strikes"], answer["balls"]))
    return len(clues)


def sit_exam(server: Server) -> None:
    """Plays all 504 secrets, and prints the result."""
    answer = server.ask("exam")
    print("시험 중입니다. The exam takes up to half a minute.", file=sys.stderr)
    clues: list[Clue] = []
    while answer["state"] == "guess":
        game = answer["exam"]["game"]
        guess = choose_guess(clues)
        answer = server.ask(guess)
        clues.append(Clue(guess, answer["strikes"], answer["balls"]))
        if answer["exam"].get("game") != game:
            clues = []
    result = "solved {solved} of 504, total {total}, worst {worst}, repeatable {repeatable}"
    print(result.format(**answer["exam"]))
    if answer["exam"]["solved"] < len(ALL_GUESSES):
        print("성적 없음: 504판을 모두 맞혀야 합니다. No grade: all 504 must be solved.")
    elif not answer["exam"]["repeatable"]:
        print("성적 없음: 같은 단서에는 같은 수를 내세요. No grade: same clues, same guess.")
    elif answer["exam"]["graded"]:
        student = answer["exam"]["student"]
        who = " ".join(filter(None, [student["section"], student["number"], student["name"]]))
        print(f"성적표에 올랐습니다. This exam is on the grade sheet of: {who}")
        print("본인이 아니면 선생님께 알리세요. If that is not you, tell the teacher.")
    else:
        print("성적 없음: 명단에 없는 사람입니다. 쪽지의 코드로 보세요: --resume 코드")
        print("No grade: you are on no class list. Sit it with your slip: --resume CODE")
        print("쪽지로 본 것이면 선생님께 알리세요. If you did, tell the teacher.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays number baseball on a playline server.")
    parser.add_argument("host")
    parser.add_argument("port", nargs="?", type=int, default=7000)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--exam", action="store_true", help="play all 504 secrets, for a grade")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--resume", metavar="CODE", help="the code on your slip")
    who.add_argument("--name", help="a new name, if you have no slip; it earns no grade")
    options = parser.parse_args()
    if "/" in options.host or options.host.count(":") == 1:
        parser.error("give the host and port as for telnet: 192.168.0.10 7000")
    if options.exam and not (options.name or options.resume):
        parser.error("--exam needs --resume CODE, from your slip; or --name NAME if you have none")

    server = Server(options.host, options.port)
    if options.resume:
        server.ask(f"resume {options.resume}")
    elif options.name:
        print("Next time: --resume", server.ask(f"name {options.name}")["code"])
    server.ask("menu")
    if options.exam:
        sit_exam(server)
    else:
        total = 0
        for game in range(1, options.games + 1):
            guesses = play(server)
            total += guesses
            print(f"game {game}: {guesses} guesses, {total / game:.2f} on average")
    server.ask("quit")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Cannot talk to the server: {error}")
