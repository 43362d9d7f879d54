"""Who is an agent, --column, and METR's YAML."""

from datetime import date

from support import InFolder
from test_files import BODY, CLEAN, HEAD

from helpers.checks import InputError
from helpers.reader.results import read_results

YAML = """\
benchmark_name: made-up
agents:
  Alpha:
    coefficient: -0.6
    release_date: 2025-02-24
    tasks:
    - task_id: f1/t1
      human_minutes: 0.5
      n_successes: 8
      n_runs: 8
      task_weight: 0.707
    - task_id: f1/t2
      human_minutes: 12.125
      n_successes: 5
      n_runs: 8
      task_weight: 0.707
  'Beta: two':
    tasks:
    - n_runs: 4
      n_successes: 1
      task_id: "f2/t3"  # a comment
      human_minutes: 1800.0
    release_date: '2025-03-04'
"""


class Reading(InFolder):
    def read(self, content, name="results.csv", **options):
        return read_results(self.save(content, name), **options)

    def systems(self, columns, *systems):
        rows = [f"{system},t,5,1\n" for system in systems]
        return self.read(f"{columns},task_id,human_minutes,success\n" + "".join(rows))


class Agents(Reading):
    def test_different_systems_are_different_agents(self):
        for columns, systems, names in (
            ("model,scaffold", ["M,a", "M,b", "N,a"], ["M / a", "M / b", "N"]),
            ("model,harness", ["M,a", "M,"], ["M", "M / a"]),
            ("agent,model", ["ant,M", "bee,M"], ["ant", "bee"]),
            ("agent,model", ["x,M", "y,M", "x,N"], ["M / x", "M / y", "N"]),
        ):
            results = self.systems(columns, *systems)
            self.assertEqual([agent.name for agent in results.agents], names)
            self.assertIn("different agents", results.notes[0])

    def test_an_alias_wins_and_says_what_it_pools(self):
        for column in ("model", "scaffold"):
            results = self.systems(f"alias,{column}", "A,m", "A,n", "B,m")
            self.assertEqual([a.counts[0].runs for a in results.agents], [2, 1])
            self.assertRegex(results.notes[0], f"several values of {column}.*: A$")

    def test_only_people_are_a_baseline(self):
        results = self.systems("model", "Human", "human baseline", "HumanEval bot")
        found = {agent.name for agent in results.agents if agent.is_baseline}
        self.assertEqual(found, {"Human", "human baseline"})

    def test_an_alias_does_not_hide_people(self):
        (agent,) = self.systems("alias,model", "Contractors,human").agents
        self.assertTrue(agent.is_baseline)

    def test_a_setting_that_varies_within_an_agent_is_noted(self):
        (note,) = self.systems("model,solver", "M,basic", "M,react").notes
        self.assertIn("--column harness=solver", note)

    def test_dates_match_the_alias_first_and_then_the_model(self):
        text = "alias,model,task_id,human_minutes,success\n"
        text += "A,m,t,5,1\nB,n,t,5,1\nB,o,t,5,1\n"
        dates = "m: 2024-01-01\nn: 2024-02-02\no: 2024-03-03\n"
        with self.assertRaisesRegex(InputError, "'B' covers models with different"):
            self.read(text, dates_path=self.save(dates, "d.yaml"))
        results = self.read(
            text, dates_path=self.save(dates + "B: 2025-01-01", "d.yaml")
        )
        self.assertEqual([a.released.year for a in results.agents], [2024, 2025])


class Headings(Reading):
    def test_a_chosen_heading_replaces_the_column_of_that_name(self):
        head = "model,release_date,id,task_family,Length (min),attempts,ok,"
        head += "task_id,success\n"
        choices = ["task_id=id", "human_minutes=length (min)", "successes=ok"]
        results = self.read(head + BODY.replace("\n", ",eval,x\n"), choices=choices)
        self.assertEqual(results, self.read(CLEAN))

    def test_an_alias_can_pool_scaffolds(self):
        text = "model,scaffold,task_id,human_minutes,success\nM,a,t,5,1\nM,b,t,5,0\n"
        (agent,) = self.read(text, choices=["alias=model"]).agents
        self.assertEqual(agent.counts, {0: (2, 1)})

    def test_bad_choices(self):
        for choices, cause in (
            (["minutes=x"], "not NAME=HEADING.*human_minutes"),
            (["task_id"], "not NAME=HEADING"),
            (["task_id=a", "task_id=b"], "two headings"),
            (["task_family=group"], "no heading 'group'.*the file has: model"),
        ):
            with self.assertRaisesRegex(InputError, cause):
                self.read(CLEAN, choices=choices)

    def test_weights_are_not_used_and_it_says_so(self):
        results = self.read(
            HEAD.replace("\n", ",Weight\n") + BODY.replace("\n", ",2\n")
        )
        self.assertEqual(results[:2], self.read(CLEAN)[:2])
        self.assertIn("'Weight' was not used", results.notes[0])

    def test_an_inspect_log_points_to_the_export(self):
        with self.assertRaisesRegex(InputError, "Inspect log.*README"):
            self.read(b"PK\x03\x04", "run.eval")


class Yaml(Reading):
    def test_metrs_layout_however_it_is_saved(self):
        indented = YAML.replace("\n      ", "\n        ").replace("    - ", "      - ")
        windows = "\ufeff---\r\n" + YAML.replace("\n", "\r\n")
        for text, name in ((YAML, "r.yaml"), (indented, "r.yml"), (windows, "r.txt")):
            tasks, (alpha, beta), notes = self.read(text, name)
            self.assertEqual(tasks, [(0.5, "f1"), (12.125, "f1"), (1800, "f2")])
            self.assertEqual(alpha.counts, {0: (8, 8), 1: (8, 5)})
            self.assertEqual(beta[:3], ("Beta: two", date(2025, 3, 4), {2: (4, 1)}))
            self.assertEqual(notes, [])

    def test_anything_else_is_refused_with_its_cause(self):
        for cause, text in (
            ("only YAML that is read", "results:\n  gpt_4:\n    metrics: 3\n"),
            ("only YAML that is read", "Alpha: 2025-02-24\n"),
            ("only YAML that is read", "agents:\n- name: Alpha\n"),
            (
                "line 12: .*no n_runs.*cut short",
                YAML[: YAML.index("n_successes: 5") + 15],
            ),
            ("line 14: .*middle of a task", YAML[: YAML.index("n_successes: 5") + 5]),
            ("line 7, .*more successes", YAML.replace("n_runs: 8", "n_runs: 7")),
            (
                "line 10: 'n_runs' is repeated",
                YAML.replace("n_successes: 8", "n_runs: 8"),
            ),
        ):
            with self.subTest(text), self.assertRaisesRegex(InputError, cause):
                self.read(text, "r.yaml")
