import json
import pickle
from urllib.parse import urlencode

import pytest

from upcard.game.coach.futures import settle
from upcard.game.coach.solver.jobs import Job
from upcard.game.coach.solver.process import SolverProcess
from upcard.store import Store
from upcard.web.api import Api, Pending, Request


class InThisProcess(SolverProcess):
    """Spares each test the start of two children."""

    def submit(self, function, *args, linger=0):
        job = Job(function, args, linger)
        settle(job, lambda: pickle.loads(pickle.dumps(function(*pickle.loads(pickle.dumps(args))))))
        return job


@pytest.fixture(autouse=True)
def quick_solvers(monkeypatch, quick_plans):
    monkeypatch.setattr("upcard.web.api.study_work.SolverProcess", InThisProcess)


class Student:
    def __init__(self, api):
        self.api = api

    def reply(self, method, path, table="vegas", **asked):
        if "keys" in asked:
            asked["keys"] = urlencode(asked["keys"])
        query = {"table": table} | (asked if method == "GET" else {})
        reply = self.api.answer(Request(method, f"study/{path}", query, json.dumps(asked).encode()))
        while isinstance(reply, Pending):
            reply.future.exception()
            reply = reply.resume()
        return reply

    def get(self, path, table="vegas", method="GET", **asked):
        reply = self.reply(method, path, table, **asked)
        assert reply.status == 200, reply.body
        return json.loads(reply.body)

    def post(self, path, table="vegas", **asked):
        return self.get(path, table, "POST", **asked)

    def refusal(self, path, table="vegas", method="GET", **asked):
        reply = self.reply(method, path, table, **asked)
        assert reply.status == 400
        return reply.body.decode()


@pytest.fixture
def student(quick_solvers):
    with Store.open() as store:
        api = Api(store, InThisProcess())
        yield Student(api)
        api.close()
