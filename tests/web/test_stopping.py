import asyncio
import gc
from concurrent.futures import Future

from upcard.engine import UpcardError
from upcard.web.app import _end_of


def test_a_dropped_request_leaves_its_job_running_and_logs_nothing_when_that_fails(caplog):
    async def drop_then_fail():
        job = Future()
        request = asyncio.create_task(_end_of(job))
        await asyncio.sleep(0)
        request.cancel()
        await asyncio.wait([request])
        assert not job.cancelled()
        job.set_exception(UpcardError("The solver was stopped."))
        await _end_of(job)

    gc.freeze()  # so that only what this test makes is collected, which is quick
    asyncio.run(drop_then_fail())
    gc.collect()
    gc.unfreeze()
    assert not [record for record in caplog.records if "solver was stopped" in str(record.exc_info)]
