"""Who is an agent, --column, and Inspect's exports, and METR's YAML."""

import csv
import io
import json
from datetime import date

from support import Refusing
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


class Reading(Refusing):
    def read(self, content, name="results.csv", **options):
        return self.noted(read_results(self.save(content, name), **options))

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

    def test_other_names_for_a_setting_but_not_a_persons_effort(self):
        for column in ("effort", "Thinking Level", "solver_name"):
            agents = self.systems(f"model,{column}", "M,low", "M,high").agents
            self.assertEqual(len(agents), 2, column)
        self.assertEqual(len(self.systems("model,effort", "M,3", "M,5").agents), 1)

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

    def test_a_file_with_no_names_is_one_agent(self):
        text = "task_id,human_minutes,success\nt,5,1\nt,5,0\n"
        (agent,) = self.read(text).agents
        self.assertEqual((agent.name, agent.counts), ("unnamed agent", {0: (2, 1)}))

    def test_names_under_an_unknown_heading_are_not_pooled(self):
        with self.assertRaisesRegex(InputError, "--column model=HEADING.*system"):
            self.systems("system", "A", "B")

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


def as_csv(runs):
    """A dict in a cell is written as Python prints it, which is what pandas does."""
    text = io.StringIO()
    writer = csv.DictWriter(text, sorted({key for run in runs for key in run}))
    writer.writeheader()
    writer.writerows(runs)
    return text.getvalue()


def as_jsonl(runs):
    return "".join(json.dumps(run) + "\n" for run in runs)


class Settings(Reading):
    RUN = {"model": "M", "task_id": "t", "human_minutes": 5, "success": 1}
    PLACES = (
        lambda settings: settings,
        lambda settings: {"config": settings},
        lambda settings: {"extra": json.dumps(settings)},
        lambda settings: {"run": {"id": 7, "sampling": settings}},
        lambda settings: {f"config.{key}": settings[key] for key in settings},
        lambda settings: {"model_generate_config": json.dumps(settings)},
    )

    def names(self, form, *extras, **options):
        text = form([{**self.RUN, **extra} for extra in extras])
        return [agent.name for agent in self.read(text, **options).agents]

    def test_a_setting_makes_an_agent_wherever_it_is_kept(self):
        for setting, values, names in (
            ("reasoning_effort", ["low", "LOW ", "low"], ["M"]),
            ("reasoning_effort", ["none", None], ["M", "M / effort none"]),
            ("temperature", [0, 0.0, "0,00", -0.0], ["M"]),
            ("temperature", [0, 1.0], ["M / temperature 0", "M / temperature 1"]),
            ("solver", ["ReAct", "basic"], ["M / basic", "M / ReAct"]),
        ):
            for place in self.PLACES:
                extras = [place({setting: value}) for value in values]
                for form in (as_csv, as_jsonl):
                    with self.subTest(extras=extras, form=form.__name__):
                        self.assertEqual(self.names(form, *extras), names)

    def test_effort_inside_reasoning(self):
        extras = [{"reasoning": {"effort": level}} for level in ("high", "low")]
        names = self.names(as_jsonl, *extras)
        self.assertEqual(names, ["M / effort high", "M / effort low"])

    def test_what_is_not_the_agents_setting_splits_nothing(self):
        extras = [
            {
                "room_temperature": n,
                "judge_config": {"temperature": n},
                "output": {"temperature": n},
                "config": {"temperature": 1, "run": n},
                "remark": f"{{{n} unclosed",
            }
            for n in range(2)
        ]
        for form in (as_csv, as_jsonl):
            self.assertEqual(self.names(form, *extras), ["M"])

    def test_an_alias_joins_settings_and_says_so(self):
        results = self.systems("alias,temperature", "A,0", "A,1")
        self.assertEqual([agent.counts for agent in results.agents], [{0: (2, 2)}])
        self.assertIn("several values of temperature", results.notes[0])

    def test_a_setting_under_another_name(self):
        extras = [{"solver": "a", "T": 0}, {"solver": "b", "T": 0}]
        names = self.names(as_csv, *extras, choices=["harness=solver"])
        self.assertEqual(names, ["M / a", "M / b"])
        names = self.names(as_csv, {"T": 0}, {"T": 1}, choices=["temperature=T"])
        self.assertEqual(names, ["M / temperature 0", "M / temperature 1"])

    def test_damaged_settings_are_refused(self):
        with self.assertRaisesRegex(InputError, "line 2: .*'config'.*not valid JSON"):
            self.names(as_csv, {"config": '{"temperature": 0.'})


class Inspect(Reading):
    """Rows in the shape that the recipe in demos/README.md exports."""

    CHOICES = [
        "task_id=id",
        "human_minutes=metadata_human_minutes",
        "success=score_match",
    ]
    SAMPLE = {
        "model": "lab/m",
        "task_name": "algebra",
        "model_generate_config": "{}",
        "solver": "generate",
        "solver_args": "[{}]",
        "id": 1,
        "input": "Add.",
        "metadata_human_minutes": 5,
        "metadata_task_family": "sums",
        "score_match": "C",
    }
    NO_SOLVER = ("task_name", "solver", "solver_args")

    def export(self, *logs, without=()):
        runs = [{**self.SAMPLE, "eval_id": n, **log} for n, log in enumerate(logs)]
        runs = [{key: run[key] for key in run if key not in without} for run in runs]
        return self.read(as_csv(runs), choices=self.CHOICES)

    def config(self, **settings):
        return {"model_generate_config": json.dumps(settings)}

    def test_two_evals_with_the_same_ids(self):
        other = {"task_name": "code", "metadata_human_minutes": 9, "score_match": "N"}
        tasks, (agent,), notes = self.export({}, other)
        self.assertEqual(tasks, [(5, "sums"), (9, "sums")])
        self.assertEqual(agent.counts, {0: (1, 1), 1: (1, 0)})
        self.assertIn("pooled as one agent: lab/m (2)", notes[0])

    def test_ids_that_clash_without_task_names_point_to_the_export(self):
        for second in ("a", "A"):
            other = {"id": second, "metadata_human_minutes": 9}
            with self.assertRaisesRegex(InputError, "two evals share sample ids"):
                self.export({"id": "a"}, other, without=["task_name"])

    def test_a_limit_an_argument_or_an_unknown_setting_splits_agents(self):
        for name in ("time_limit", "task tool_timeout", "task seed", "cache_depth"):
            results = self.export(self.config(**{name: 1}), self.config(**{name: 2}))
            self.assertEqual(len(results.agents), 2, name)
            self.assertNotIn("pooled", "".join(results.notes))
        for name in ("message_limit", "task_arg_hints"):  # Inspect's own columns
            self.assertEqual(len(self.export({name: 1}, {name: 2}).agents), 2, name)

    def test_what_has_one_value_for_each_task_splits_no_model(self):
        code = {"task_name": "code", "metadata_human_minutes": 9}
        for first, second, agents in (
            (self.config(token_limit=1), {**code, **self.config(token_limit=2)}, 1),
            ({}, {**code, **self.config(**{"task hints": 2}), "solver": "react"}, 1),
            ({"metadata_effort": "low"}, {"id": 2, "metadata_effort": "high"}, 1),
            ({"metadata_effort": "low"}, {"metadata_effort": "high"}, 2),
            ({}, {"id": 2, "solver": "react"}, 2),
            ({}, {"task_name": "the same samples", "solver": "react"}, 2),
            ({}, {**code, **self.config(reasoning_effort="high")}, 2),
            ({}, {**code, **self.config(**{"model base_url": "#1"})}, 2),
        ):
            dated = {**second, "release_date": "2025-01-01"}
            tasks, found, notes = self.export(first, dated)
            self.assertEqual(len(found), agents, second)
            self.assertEqual(sum(len(one.counts) for one in found), 2)
            self.assertEqual("does not split" in notes[0], agents == 1)
            self.assertTrue(found[0].released)

    def eval_of(self, name, ids, text="problem {}", shift=0, **log):
        log = {"task_name": name, "eval_id": name, **log}
        return [
            {
                "id": n + shift,
                "input": text.format(n),
                "metadata_human_minutes": n,
                **log,
            }
            for n in ids
        ]

    def test_samples_are_one_task_if_id_length_family_and_input_agree(self):
        first, react = self.eval_of("Eval A", range(1, 21)), {"solver": "react"}
        for ids, log, tasks, runs in (
            (range(20, 30), react, 29, [20, 10]),
            (range(20, 30), self.config(token_limit=9), 29, [20, 10]),
            (range(20, 30), {}, 29, [30]),
            (range(21, 31), react, 30, [30]),
            (range(1, 11), {**react, "metadata_task_family": "x"}, 30, [30]),
            (range(1, 11), {**react, "metadata_human_minutes": 99}, 30, [30]),
            (range(1, 11), {**react, "text": "other {}"}, 30, [30]),
        ):
            results = self.export(*first, *self.eval_of("b", ids, **log))
            ran = [sum(n for n, _ in one.counts.values()) for one in results.agents]
            self.assertEqual((len(results.tasks), ran), (tasks, runs))
            is_noted = "'b' and 'Eval A' share" in results.notes[-1]
            self.assertEqual(is_noted, tasks == 29)
        with self.assertRaisesRegex(InputError, "two task names.*solver"):
            self.export(*first, *self.eval_of("b", [1, 2]), without=["solver"])

    def test_without_an_input_alike_samples_are_refused(self):
        for text, without in (("", []), ("problem {}", ["input"])):
            rows = self.eval_of("a", [1, 2]) + self.eval_of("b", [2, 3], text)
            with self.assertRaisesRegex(InputError, "'2' of '.' and .* no input"):
                self.export(*rows, without=without)

    def test_samples_that_were_renumbered_are_refused_with_that_cause(self):
        for name in "ab":
            rows = self.eval_of("a", [1, 2, 3]) + self.eval_of(name, [2, 3], shift=-1)
            with self.assertRaisesRegex(InputError, "by position") as refusal:
                self.export(*rows)
            self.assertNotIn("geometric", str(refusal.exception))
        rows = self.eval_of("a", [1, 2], "Go!") + self.eval_of("b", [1], "Go!", shift=5)
        self.assertEqual(len(self.export(*rows).tasks), 3)

    def test_one_id_with_two_inputs_and_one_length_is_one_task_with_a_note(self):
        results = self.export({"input": "Add."}, {"input": "Add. Hint: carry."})
        self.assertEqual(len(results.tasks), 1)
        self.assertRegex(results.notes[-1], "several inputs.*algebra/1")

    def test_appended_scores_must_be_chosen_between(self):
        log, given = {"score_match1": "I", "score_match2": "C"}, self.CHOICES[:2]
        for numbers, passes in ((["2"], 1), (["", "2"], 1), (["1", "2"], 0)):
            self.CHOICES = given + [f"success=score_match{n}" for n in numbers]
            self.assertEqual(self.export(log).agents[0].counts, {0: (1, passes)})
        for old in ("score_match", "score_match1"):
            self.CHOICES = [*given, f"success={old}"]
            with self.assertRaisesRegex(InputError, f"{old} and score_match2 hold"):
                self.export(log)

    def test_a_score_that_is_a_dictionary_is_called_one(self):
        with self.assertRaisesRegex(InputError, "is a dictionary.*--column success="):
            self.export({"score_match": '{"correct": 1}'})

    def test_roles_and_addresses_split_agents_and_no_address_is_shown(self):
        for column in ("model_base_url", "model_roles", "task_arg_url"):
            scheme = "https://" if "task" in column else ""
            results = self.export(*({column: f"{scheme}me:SECRET@{n}"} for n in "ab"))
            self.assertEqual(len(results.agents), 2)
            self.assertNotIn("SECRET", str(results))

    def test_each_eval_may_have_its_own_scorer(self):
        logs = [{}, {"id": 2, "score_match": "", "score_includes": "I"}]
        with self.assertRaisesRegex(InputError, "--column 'success=score_includes'"):
            self.export(*logs)
        given = self.CHOICES
        self.CHOICES = [*given, "success=score_include"]
        with self.assertRaisesRegex(InputError, "no heading 'score_include' for"):
            self.export(*logs)
        self.CHOICES = [*given, "success=score_includes"]
        self.assertEqual(self.export(*logs).agents[0].counts, {0: (1, 1), 1: (1, 0)})

    def test_only_what_changes_the_agent_splits_it(self):
        results = self.export(
            self.config(max_tokens=10, top_p=1),
            self.config(top_p=1.0, max_tokens=10, max_connections=3, seed=9),
            self.config(max_tokens=99, top_p=1, max_retries=2, timeout=9),
        )
        self.assertEqual(
            [(agent.name, agent.counts[0].runs) for agent in results.agents],
            [("lab/m / max_tokens 10", 2), ("lab/m / max_tokens 99", 1)],
        )

    def test_long_prompts_give_short_names_that_differ(self):
        logs = [
            {"solver_args": json.dumps([{"template": "Think hard. " * 50 + end}])}
            for end in "ab"
        ]
        names = {agent.name for agent in self.export(*logs).agents}
        self.assertEqual(len(names), 2)
        self.assertLess(max(map(len, names)), 50)

    def test_an_export_without_the_solver_is_never_pooled_in_silence(self):
        efforts = [self.config(reasoning_effort=level) for level in ("low", "high")]
        self.assertEqual(len(self.export(*efforts, without=self.NO_SOLVER).agents), 2)
        with self.assertRaisesRegex(InputError, "second log.*solver.*export the logs"):
            self.export({}, {"solver": "react"}, without=self.NO_SOLVER)
        (note,) = self.export({}, {"id": 2}, without=self.NO_SOLVER).notes
        self.assertIn("if they differ in a solver", note)


class Units(Reading):
    def length(self, heading):
        text = f"model,task_id,{heading},success\nM,t,30,1\n"
        (task,) = self.read(text, choices=[f"human_minutes={heading}"]).tasks
        return task.minutes

    def test_a_heading_that_names_a_unit_is_converted(self):
        for minutes, headings in (
            (1800, ["expert_hours", "Time (h)", "estHrs", "HUMANHOURS", "min_hours"]),
            (1800, ["hr", "hour(s)", "time_h_mean", "用时（小时）"]),
            (0.5, ["seconds", "time_s", "Time [sec]", "time(s)", "durationSecs"]),
            (0.0005, ["time_ms", "timeMs", "millis", "Milliseconds", "msec"]),
            (30, ["length", "expert's time", "second_guess_minutes", "h_time"]),
            (30, ["times", "items", "time (min)", "second_guess"]),
        ):
            for heading in headings:
                with self.subTest(heading):
                    self.assertAlmostEqual(self.length(heading), minutes)

    def test_an_unclear_unit_is_refused(self):
        for heading, unit in (("work_days", "days"), ("hours:minutes", "hours and")):
            with self.assertRaisesRegex(InputError, f"names {unit}.*in minutes"):
                self.length(heading)


class Headings(Reading):
    def test_a_chosen_heading_replaces_the_column_of_that_name(self):
        head = "model,release_date,id,task_family,Length (min),attempts,ok,"
        head += "task_id,success\n"
        choices = ["task_id=id", "human_minutes=length (min)", "successes=ok"]
        results = self.read(head + BODY.replace("\n", ",eval,x\n"), choices=choices)
        self.assertEqual(results, self.read(CLEAN))

    def test_a_column_may_be_named_as_a_chinese_refusal_names_it(self):
        text = CLEAN.replace("task_id", "任务编号").replace("human_minutes", "用时")
        results = self.read(text, choices=["任务=任务编号", "人类用时（分钟）=用时"])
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
