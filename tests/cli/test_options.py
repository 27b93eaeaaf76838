import argparse

import pytest

from tests.kit.process import wirefu
from wirefu.cli import options, serve
from wirefu.cli.main import Failure
from wirefu.protocol.http import ListedTable

NAMES = {"aaa": "bbb", "bbb": "Friday", "ccc": "friday", "ddd": "Monday"}
TABLES = [ListedTable(key, name, 0, 0) for key, name in NAMES.items()]


def test_a_table_is_found_by_its_id_first_and_else_by_its_name():
    assert [options.table_called(TABLES, each).id for each in ("bbb", "MONDAY")] == ["bbb", "ddd"]
    with pytest.raises(Failure, match=r"Give an id: bbb \(Friday\), ccc \(friday\)\."):
        options.table_called(TABLES, "Friday")


def test_another_programs_database_variable_is_left_alone(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql:///shop")
    monkeypatch.delenv("WIREFU_DB", raising=False)
    serve.add_arguments(parser := argparse.ArgumentParser())
    assert parser.parse_args([]).db is None


def test_the_command_rate_is_a_whole_number_or_0(capsys):
    serve.add_arguments(parser := argparse.ArgumentParser())
    assert parser.parse_args(["--command-rate", "0"]).command_rate == 0
    with pytest.raises(SystemExit):
        parser.parse_args(["--command-rate", "1.5"])
    assert "a whole number, 0 or more" in capsys.readouterr().err


def test_a_flag_cannot_be_abbreviated():
    done = wirefu("odds", "duel", "--hero", "4/3", "--nemesis", "4/3", "--lim", "4")
    assert done.returncode == 2 and "--lim" in done.stderr
