"""A sound server as a student might write it: `sound.py GAME` prints its port, and serves.

It has a listen backlog of 5, a write for each line, and a line end after each prompt.
"""

import random
import socketserver
import sys

BEATS = {"바위": "가위", "가위": "보", "보": "바위"}


class Player(socketserver.StreamRequestHandler):
    def say(self, text):
        self.wfile.write(f"{text}\r\n".encode())

    def ask(self, prompt):
        self.say(prompt)
        line = self.rfile.readline(1024)
        if not line.endswith(b"\n"):
            raise EOFError
        return line.decode(errors="replace").strip()

    def handle(self):
        try:
            while getattr(self, sys.argv[1])():
                pass
        except (EOFError, OSError):
            pass

    def baseball(self):
        secret, strikes = random.sample("123456789", 3), 0
        while strikes < 3:
            guess = self.ask("숫자를 입력해 주세요 : ")
            if len(guess) != 3 or len(set(guess) & set("123456789")) != 3:
                self.say("[ERROR] 잘못된 입력입니다.")
                continue
            strikes = sum(guess[place] == secret[place] for place in range(3))
            balls = len(set(guess) & set(secret)) - strikes
            halves = [(strikes, "스트라이크"), (balls, "볼")]
            self.say("".join(f"{count} {word} " for count, word in halves if count) or "낫싱")
        while True:
            again = self.ask("게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.")
            if again in ("1", "2"):
                return again == "1"
            self.say("[ERROR] 1 또는 2를 입력하세요.")

    def mukchiba(self):
        turn = None
        while True:
            chant = f"[{turn} 턴] 묵(1), 찌(2), 빠(3)!" if turn else "가위(1), 바위(2), 보(3)!"
            hands = ["바위", "가위", "보"] if turn else ["가위", "바위", "보"]
            line = self.ask(f"{chant} <종료 : 0> : ")
            if line == "0":
                return False
            if line not in ("1", "2", "3"):
                self.say("[ERROR] 잘못된 입력입니다. 다시 시도해주세요.")
                turn = turn and "컴퓨터"
                continue
            player, computer = hands[int(line) - 1], random.choice(hands)
            self.say(f"사용자: {player} / 컴퓨터: {computer}")
            if player == computer:
                self.say(f"{turn}의 승리!" if turn else "비겼습니다!")
                if turn:
                    return True
                continue
            winner = "사용자" if BEATS[player] == computer else "컴퓨터"
            opening = "이겼습니다!" if winner == "사용자" else "졌습니다!"
            self.say(f"{winner}의 턴입니다" if turn else opening)
            turn = winner


with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Player) as server:
    print(server.server_address[1], flush=True)
    server.serve_forever()
