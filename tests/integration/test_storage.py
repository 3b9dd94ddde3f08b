"""Rooms, scores and bans outlive crashes, restarts and storage that fails, in real processes."""

import contextlib
import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
import threading
import time

import harness
from breakout import Closed, Identity, MessageType, Notice, avoid_ball, follow_ball

PLAYED = harness.FIXTURES / "server-data-v1-played"


def query(data, sql, *values):
    with contextlib.closing(sqlite3.connect(data / "breakout.db", timeout=harness.TIMEOUT,
                                            isolation_level=None)) as database:
        return database.execute(sql, values).fetchall()


def runs(data):
    return query(data, "SELECT names, score FROM runs ORDER BY id")


@contextlib.contextmanager
def locked(data):
    with contextlib.closing(sqlite3.connect(data / "breakout.db", timeout=harness.TIMEOUT,
                                            isolation_level=None)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def state_files(data):
    return sorted((data / "rooms").glob("*.state"))


def wait_for_save(data):
    """Waits until the state file is one that was begun after this call."""
    for _ in range(2):
        before = state_files(data)[0].read_bytes()
        harness.wait_for(lambda: state_files(data)[0].read_bytes() != before, "a save")


def score(player, seat=0):
    return player.scene.paddles[seat].score if player.scene else 0


def room_facts(player):
    """The code, the settings, the stage, the owner, and each member's id, name and seat."""
    room = player.wait_until(lambda: player.room)
    return (room.code, room.settings, room.stage, room.owner,
            [(member.id, member.name, member.seat) for member in room.members])


class StorageCase(harness.TestCase):
    def setUp(self):
        self.admin, self.pest, self.ann = map(Identity, ("Admin", "Pest", "Ann"))

    def serve(self, **options):
        return self.start_server("--admin", self.admin.key_text, http=True, **options)

    def restart(self, server):
        return self.serve(data=server.data, port=server.port)

    def begin_run(self, server):
        """Ann, alone in a co-op run in which she has scored."""
        player = server.connect(self.ann, steer=follow_ball)
        player.create_room("coop", seats=1)
        player.start()
        harness.wait_for(lambda: score(player) > 0, "a score")
        return player

    def ban_pest(self, server):
        """Returns the admin's player."""
        admin, pest = server.connect(self.admin), server.connect(self.pest)
        admin.send(MessageType.BAN, pest.id, False)
        admin.wait_for(Notice)
        return admin

    def is_banned(self, server, identity):
        try:
            server.connect(identity)
        except Closed as refusal:
            self.assertEqual(refusal.reason, "banned")
            return True
        return False

    def wait_until_saved(self, server):
        def saved():
            status = server.status()
            return not status["storage_broken"] and status["unsaved_writes"] == 0
        harness.wait_for(saved, "storage to recover")

    def wait_until_broken(self, server, unsaved):
        harness.wait_for(lambda: server.status()["unsaved_writes"] == unsaved, "unsaved writes")
        failures = server.metric("breakout_storage_failures_total")
        harness.wait_for(lambda: server.metric("breakout_storage_failures_total") > failures + 2,
                         "retries")
        self.assertTrue(server.status()["storage_broken"])
        self.assertEqual(server.metric("breakout_storage_broken"), 1)
        self.assertEqual(server.metric("breakout_unsaved_writes"), unsaved)


class Restarts(StorageCase):
    def begin_match(self, server, mode, people, steer):
        owner, guest = (server.connect(person, steer=steer) for person in people)
        guest.join(owner.create_room(mode, seats=2))
        owner.start()
        harness.wait_for(lambda: owner.scene, "the match")
        return owner

    def test_rooms_return_after_a_kill_and_after_a_stop(self):
        server = self.serve()
        team, rivals = [self.ann, Identity("Bo")], [Identity("Cy"), Identity("Di")]
        coop = self.begin_match(server, "coop", team, follow_ball)
        duel = self.begin_match(server, "duel", rivals, avoid_ball)
        harness.wait_for(lambda: score(coop, 0) + score(coop, 1) > 0 and any(duel.scene.goals),
                         "a score and a goal")
        rooms = room_facts(coop), room_facts(duel)
        for number, status in (signal.SIGKILL, -signal.SIGKILL), (signal.SIGTERM, 0):
            before = [score(coop, 0), score(coop, 1), *duel.scene.goals]
            wait_for_save(server.data)
            self.assertEqual(server.stop(number), status)
            server = self.restart(server)
            coop, _ = (server.connect(person, steer=follow_ball) for person in team)
            duel, _ = (server.connect(person, steer=follow_ball) for person in rivals)
            harness.wait_for(lambda: coop.scene and duel.scene, "both matches")
            self.assertEqual((room_facts(coop), room_facts(duel)), rooms)
            for old, new in zip(before, [score(coop, 0), score(coop, 1), *duel.scene.goals]):
                self.assertGreaterEqual(new, old)
            self.assertEqual(server.status()["public_rooms"], 0)
        self.assertEqual(server.stop(), 0)
        self.assertEqual(len(runs(server.data)), 1)

    def test_processes_on_one_folder_restore_only_their_own_rooms(self):
        first = self.serve()
        second = self.serve(data=first.data)
        codes = [server.connect(self.ann).create_room("coop", seats=2)
                 for server in (first, second)]
        harness.wait_for(lambda: len(state_files(first.data)) == 2, "both state files")
        for server in first, second:
            server.stop(signal.SIGKILL)
        for server, code in zip((first, second), codes):
            again = self.restart(server)
            self.assertEqual(again.metric("breakout_rooms"), 1)
            self.assertEqual(room_facts(again.connect(self.ann))[0], code)

    def test_an_abandoned_state_file_gives_up_its_score(self):
        server = self.serve()
        standing = score(self.begin_run(server))
        wait_for_save(server.data)
        server.stop(signal.SIGKILL)
        for path in (server.data / "rooms").iterdir():
            os.utime(path, (time.time() - 3600,) * 2)
        elsewhere = self.start_server(data=server.data, bind="127.0.0.2")
        [(names, saved)] = runs(server.data)
        self.assertEqual(names, "Ann")
        self.assertGreaterEqual(saved, standing)
        self.assertEqual(elsewhere.stop(), 0)
        self.assertEqual(list((server.data / "rooms").iterdir()), [])

    def test_a_damaged_state_file_is_set_aside(self):
        server = self.serve()
        server.connect(self.ann).create_room("coop", seats=2)
        server.stop()
        [path] = state_files(server.data)
        cut = path.read_bytes()[:-5]
        path.write_bytes(cut)
        server = self.restart(server)
        aside = server.wait_for_line(r"cannot restore .*: it is damaged; .* kept as (\S+)")[1]
        self.assertEqual(server.metric("breakout_rooms"), 0)
        self.assertEqual((server.data / aside).read_bytes(), cut)


class Failures(StorageCase):
    def test_writes_wait_for_a_locked_database(self):
        server = self.serve()
        player = self.begin_run(server)
        with locked(server.data):
            player.leave_room()
            self.ban_pest(server)
            self.wait_until_broken(server, unsaved=2)
            self.assertTrue(self.is_banned(server, self.pest))
        self.wait_until_saved(server)
        self.assertEqual(len(runs(server.data)), 1)
        self.assertEqual(query(server.data, "SELECT name FROM bans"), [("Pest",)])
        server.wait_for_line("can be written again")
        self.assertEqual(server.output().count("database is locked"), 1)
        self.assertEqual(server.output().count("can be written again"), 1)

    def test_a_drain_ends_with_the_database_locked_and_the_next_start_saves(self):
        server = self.start_server("--drain", 3600, "--admin", self.admin.key_text)
        player = self.begin_run(server)
        with locked(server.data):
            player.leave_room()
            self.ban_pest(server)
            self.assertEqual(server.stop(), 0)
        self.assertEqual(runs(server.data), [])
        server = self.restart(server)
        self.assertTrue(self.is_banned(server, self.pest))
        self.wait_until_saved(server)
        self.assertEqual(len(runs(server.data)), 1)

    def test_a_database_that_is_locked_at_the_start_loses_no_ban(self):
        server = self.serve()
        self.ban_pest(server)
        server.stop()
        with locked(server.data):
            server = self.restart(server)
            self.assertTrue(server.status()["storage_broken"])
        self.wait_until_saved(server)
        self.assertTrue(self.is_banned(server, self.pest))

    def test_writes_wait_for_room_on_the_disk(self):
        server = self.serve()
        player = self.begin_run(server)
        usual = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        player.leave_room()
        self.ban_pest(server)
        self.wait_until_broken(server, unsaved=2)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, usual)
        self.wait_until_saved(server)
        server.stop(signal.SIGKILL)
        self.assertEqual(len(runs(server.data)), 1)
        self.assertTrue(self.is_banned(self.restart(server), self.pest))

    def test_a_removed_folder_is_made_again(self):
        server = self.serve(data=self.folder() / "data")
        self.assertEqual(stat.S_IMODE(server.data.stat().st_mode), 0o700)
        self.ban_pest(server)
        code = server.connect(self.ann).create_room("coop", seats=2)
        harness.wait_for(lambda: state_files(server.data), "the state file")
        self.wait_until_saved(server)
        shutil.rmtree(server.data.rename(server.data.with_name("gone")))
        self.assertTrue(self.is_banned(server, self.pest))
        harness.wait_for(lambda: state_files(server.data) and (server.data / "breakout.db").exists()
                         and query(server.data, "PRAGMA user_version") != [(0,)], "the new files")
        server.stop(signal.SIGKILL)
        for path in server.data, *server.data.rglob("*"):
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o700 if path.is_dir() else 0o600)
        again = self.restart(server)
        self.assertEqual(again.key, server.key)
        self.assertTrue(self.is_banned(again, self.pest))
        self.assertEqual(room_facts(again.connect(self.ann))[0], code)

    def test_an_idle_server_puts_its_key_and_bans_back_as_it_exits(self):
        server = self.serve(data=self.folder() / "data")
        self.ban_pest(server)
        server.stop()
        server = self.restart(server)
        shutil.rmtree(server.data)
        self.assertEqual(server.stop(), 0)
        again = self.restart(server)
        self.assertEqual(again.key, server.key)
        self.assertTrue(self.is_banned(again, self.pest))


class Sharing(StorageCase):
    def test_a_second_process_sees_bans_and_unbans(self):
        first = self.serve()
        second = self.serve(data=first.data)
        elsewhere = second.connect(self.pest)
        admin = self.ban_pest(first)
        harness.wait_for(lambda: elsewhere.closed, "the ban to reach the second process")
        self.assertTrue(self.is_banned(second, self.pest))
        admin.send(MessageType.UNBAN, self.pest.key)
        harness.wait_for(lambda: not query(first.data, "SELECT * FROM bans"), "the unban")
        harness.wait_for(lambda: not self.is_banned(second, self.pest), "the unban to be seen")

    def test_bans_can_be_edited_by_hand(self):
        server = self.serve()
        player = server.connect(self.ann)
        query(server.data, "INSERT INTO bans (key, name) VALUES (?, 'Ann')", self.ann.key_text)
        harness.wait_for(lambda: player.closed, "the ban")
        query(server.data, "DELETE FROM bans")
        harness.wait_for(lambda: not self.is_banned(server, self.ann), "the unban")

    def test_pollers_of_the_scores_let_another_process_write(self):
        server = self.serve()
        query(server.data, "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n LIMIT"
              " 100000) INSERT INTO runs (level_set, difficulty, team_size, score, levels_cleared,"
              " names) SELECT 'Set ' || (i % 100), 1, 1, i, 0, 'Ann' FROM n")
        done, answers = threading.Event(), []

        def poll():
            while not done.is_set():
                answers.append(server.get("/scores")[0])
        pollers = [threading.Thread(target=poll) for _ in range(8)]
        for poller in pollers:
            poller.start()
            self.addCleanup(poller.join)
            self.addCleanup(done.set)
        harness.wait_for(lambda: len(answers) > len(pollers), "the pollers")
        for _ in range(10):
            with contextlib.closing(sqlite3.connect(server.data / "breakout.db", timeout=5)) as db:
                db.execute("BEGIN EXCLUSIVE")
        self.assertIn(200, answers)


class Upgrade(StorageCase):
    def test_a_folder_that_the_first_release_wrote_opens_whole(self):
        data = shutil.copytree(PLAYED, self.folder() / "data")
        (data / "breakout.db").chmod(0o644)
        tables = ("SELECT id, level_set, difficulty, team_size, score, levels_cleared, names,"
                  " played_at FROM runs", "SELECT key, name, wins, won_at FROM duellists",
                  "SELECT * FROM bans")
        before = [query(data, sql) for sql in tables]
        self.assertTrue(all(before))
        server = self.serve(data=data)
        self.assertEqual(query(data, "PRAGMA user_version"), [(2,)])
        self.assertEqual([query(data, sql) for sql in tables], before)
        self.assertEqual(stat.S_IMODE((data / "breakout.db").stat().st_mode), 0o600)
        shown = json.loads((PLAYED / "shown.json").read_text())
        self.assertEqual(server.key, shown["key"])
        scores = json.loads(server.get("/scores")[1])
        self.assertEqual(scores["duel"], [])
        self.assertEqual(scores["earlier_rules"],
                         [{"rules_version": 1, "duel": shown["scores"]["duel"]}])
        self.assertEqual(scores["coop"], [{**board, "rules_version": 1, "kind": "set"}
                                          for board in shown["scores"]["coop"]])
        admin = server.connect(self.admin)
        _first, _total, bans = admin.ask(MessageType.ASK_BANS, 0, answer=MessageType.BANS)
        self.assertEqual([row[1] for row in bans], ["Pest"])

    def test_a_damaged_page_stops_the_start_and_is_left_alone(self):
        data = shutil.copytree(PLAYED, self.folder() / "data")
        [(page,)] = query(data, "SELECT rootpage FROM sqlite_master WHERE name = 'best_runs'")
        damaged = bytearray((data / "breakout.db").read_bytes())
        damaged[(page - 1) * 4096:page * 4096] = bytes(4096)
        (data / "breakout.db").write_bytes(damaged)
        result = harness.run("breakout-server", "--bind", "127.0.0.1", "--port", 0, "--data", data)
        self.assertEqual(result.returncode, 1)
        self.assertIn("left it untouched: database disk image is malformed", result.stderr)
        self.assertEqual((data / "breakout.db").read_bytes(), damaged)


if __name__ == "__main__":
    harness.main()
