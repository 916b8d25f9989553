import json
from urllib.parse import urlencode

import pytest

from tests.solvers import InThisProcess
from upcard.store import Store
from upcard.web.api import Api, Pending, Request
from upcard.web.api.study_work import StudyWork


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
def student(solved_once, quick_plans):
    with Store.open() as store:
        api = Api(store, InThisProcess(), StudyWork(InThisProcess(), InThisProcess()))
        yield Student(api)
        api.close()
