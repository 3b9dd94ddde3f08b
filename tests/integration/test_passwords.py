"""Passwords as hosts really give them: blank, in quotes, and with accents typed another way."""

import unicodedata

import harness


class Passwords(harness.TestCase):
    def refusal(self, *arguments, env=None):
        result = harness.run("breakout-server", "--print-key", "--data", self.folder(), *arguments,
                             env=env)
        self.assertEqual(result.returncode, 2, result.stderr)
        return result.stderr

    def test_a_password_with_nothing_to_type_is_refused(self):
        for blank in ("   ", "\t", "\r", "\u00a0\u3000", "\u200b", "\u202e", "\x01"):
            with self.subTest(blank):
                self.assertIn("--password has only spaces", self.refusal("--password", blank))
                self.assertIn("BREAKOUT_PASSWORD has only spaces",
                              self.refusal(env={"BREAKOUT_PASSWORD": blank}))

    def test_an_empty_password_is_none(self):
        server = self.start_server(http=True, env={"BREAKOUT_PASSWORD": ""})
        self.assertFalse(server.status()["needs_password"])

    def test_quotes_are_pointed_out_without_the_password(self):
        for password, warns in (('"sesame"', True), ("'sesame'\r", True), ("'sesame", False)):
            with self.subTest(password):
                server = self.start_server(env={"BREAKOUT_PASSWORD": password})
                self.assertEqual("quote mark" in server.output(), warns)
                self.assertNotIn("sesame", server.output())

    def test_the_limit_counts_composed_letters(self):
        longest = "한" * 42
        decomposed = unicodedata.normalize("NFD", longest)
        for password in (longest + "한", decomposed + "abc", "x" * 129, "x" * 5000):
            self.assertIn("at most 128 bytes", self.refusal("--password", password))
        for given, typed in ((longest, decomposed), (decomposed, longest)):
            server = self.start_server("--password", given, http=True)
            self.start("breakout-bot", server.address, "--password", typed)
            harness.wait_for(lambda: server.status()["players"] == 1, "the login")


if __name__ == "__main__":
    harness.main()
