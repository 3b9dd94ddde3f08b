"""The files that hosts run the server with: for Docker, Compose, systemd and Agones."""

import configparser
import os
import re
import shutil
import subprocess

import yaml

import harness

PACKAGE = harness.ROOT / "scripts/packaging"


def text(path):
    return (harness.ROOT / path).read_text()


def manifest(name):
    return yaml.safe_load(text(f"docker/{name}.yaml"))


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


class Docker(harness.TestCase):
    def test_a_reload_keeps_the_restart_policy(self):
        last_stage = text("docker/Dockerfile").split("\nFROM ")[-1]
        self.assertEqual(re.findall(r"^STOPSIGNAL (.*)", last_stage, re.M), ["SIGTERM"])
        # Any signal marks the container as stopped by hand, which only this policy ignores.
        self.assertEqual(manifest("compose")["services"]["server"]["restart"], "always")

    def test_the_project_has_a_name_and_the_volume_does_not_depend_on_it(self):
        compose = manifest("compose")
        self.assertEqual(compose["name"], "breakout")
        self.assertIn("data:/data", compose["services"]["server"]["volumes"])
        self.assertEqual(compose["volumes"]["data"]["name"], "breakout-data")

    def test_both_protocols_are_published(self):
        ports = manifest("compose")["services"]["server"]["ports"]
        self.assertEqual([port for port in ports if ":19760/" in port],
                         [f"${{GAME_PORT:-19760}}:19760/{kind}" for kind in ("udp", "tcp")])
        [port] = manifest("agones/fleet")["spec"]["template"]["spec"]["ports"]
        self.assertEqual(port["protocol"], "TCPUDP")

    def test_with_a_domain_caddy_alone_is_trusted(self):
        services = manifest("https")["services"]
        caddy = services["caddy-with-domain"]["networks"]["proxy"]["ipv4_address"]
        self.assertIn(f"BREAKOUT_TRUSTED_PROXY={caddy}",
                      services["server-with-domain"]["environment"])

    def test_no_key_enters_a_build(self):
        patterns = text(".dockerignore").split()
        self.assertIn("**/server.key", patterns)  # a bare name would match only at the top
        self.assertEqual([pattern for pattern in patterns if pattern.startswith("!")], [])

    def test_git_ignores_every_key_but_the_fixtures(self):
        clone = self.folder()
        clean = {"PATH": os.environ["PATH"]}
        run("git", "init", clone, env=clean)
        shutil.copy(harness.ROOT / ".gitignore", clone)
        secrets = ["server.key", "docker/server.key", "docker/agones/server.key"]
        fixture = "tests/fixtures/server-data-v1/server.key"
        ignored = run("git", "check-ignore", *secrets, fixture, cwd=clone, env=clean)
        self.assertEqual(ignored.stdout.split(), secrets)


class Systemd(harness.TestCase):
    def setUp(self):
        self.unit = configparser.ConfigParser(interpolation=None)
        self.unit.read(PACKAGE / "breakout.service")
        self.service = self.unit["Service"]

    def test_systemd_finds_no_fault(self):
        copy = self.folder() / "breakout.service"
        unit = text(PACKAGE / copy.name)
        copy.write_text(unit.replace("ExecStart=", f"ExecStart={harness.BIN}/"))
        result = run("systemd-analyze", "verify", "--man=no", copy)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn(copy.name, result.stderr)  # a mistyped setting is only a warning

    def test_it_restarts_soon_and_never_gives_up(self):
        self.assertEqual(self.service["Restart"], "always")
        self.assertTrue(0.5 <= float(self.service["RestartSec"]) <= 1)
        self.assertEqual(self.unit["Unit"]["StartLimitIntervalSec"], "0")

    def test_it_overrides_no_setting_and_sets_no_drain(self):
        self.assertEqual(self.service["ExecStart"], "breakout-server")
        self.assertEqual(self.service["Environment"], "BREAKOUT_DATA=/var/lib/breakout")

    def test_its_user_is_made_and_may_write_a_folder_of_its_own(self):
        root = self.folder()
        (root / "etc").mkdir()
        result = run("systemd-sysusers", "--dry-run", "--root", root, PACKAGE / "breakout.sysusers")
        self.assertRegex(result.stderr, f"Creating user '?{self.service['User']}")
        self.assertNotIn("DynamicUser", self.service)
        self.assertNotIn("ProtectHome", self.service)
        self.assertEqual(self.service["ProtectSystem"], "full")

    def test_a_relative_folder_for_replays_is_made_in_the_data_folder(self):
        state = f"/var/lib/{self.service['StateDirectory']}"
        self.assertEqual(self.service["WorkingDirectory"], state)
        server = self.start_server(data=(data := self.folder()), cwd=data,
                                   env={"BREAKOUT_RECORD": "replays"})
        self.assertTrue((server.data / "replays").is_dir())


class Fleet(harness.TestCase):
    def setUp(self):
        self.server = manifest("agones/fleet")["spec"]["template"]["spec"]
        self.pod = self.server["template"]["spec"]
        self.settings = {row["name"]: row["value"] for row in self.pod["containers"][0]["env"]}

    def test_a_node_can_be_drained_and_matches_get_their_time(self):
        self.assertEqual(self.server["eviction"], {"safe": "OnUpgrade"})
        self.assertGreater(self.pod["terminationGracePeriodSeconds"],
                           int(self.settings["BREAKOUT_DRAIN"]))

    def test_applying_it_again_leaves_the_size_to_the_autoscaler(self):
        fleet = manifest("agones/fleet")
        self.assertNotIn("replicas", fleet["spec"])
        self.assertEqual(manifest("agones/autoscaler")["spec"]["fleetName"],
                         fleet["metadata"]["name"])

    def test_the_counter_starts_at_the_real_capacity(self):
        self.assertEqual(self.server["counters"]["players"]["capacity"],
                         int(self.settings["BREAKOUT_MAX_PLAYERS"]))

    def test_allocations_pass_by_a_busy_server_that_shows_no_room(self):
        [busy] = [selector for selector in manifest("agones/allocation")["spec"]["selectors"]
                  if selector["gameServerState"] == "Allocated"]
        self.assertGreater(busy["counters"]["players"]["minAvailable"], 0)


if __name__ == "__main__":
    harness.main()
