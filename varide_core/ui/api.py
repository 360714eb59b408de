"""The desk's own routes. Decisions come this way, so that none waits for a page to be redrawn."""

import logging
from itertools import groupby

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from varide_core.errors import StorageError, VarideError
from varide_core.project import views
from varide_core.project.desk import Desk
from varide_core.project.sentences import Data
from varide_core.project.steps import Step
from varide_core.project.team import conflict_notice
from varide_core.ui.server import SITE, cookie_name, people, workspace

_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows often has the wrong ones
_ASSETS = {path.name: path for path in (SITE / "assets" / "desk").iterdir()}


def _desk(request: Data, name: str) -> Desk:
    return workspace().desk(
        workspace().name_of(request["projectId"], name), str(request["annotator"])
    )


def _save(request: Data) -> Data:
    saved, refused, conflicts, annotator = [], {}, [], str(request["annotator"])
    # A project that was copied by hand shares its id, and so its outbox, with the original.
    for name, sent in groupby(request["steps"], lambda data: data["project"]):
        desk, steps = _desk(request, name), []
        for data in sent:
            try:
                desk.check(step := Step.parse({**data, "annotator": annotator, "saw": None}))
                steps.append(step)
            except VarideError as error:
                refused[data["uid"]] = str(error)
        conflicts += desk.record(steps)
        saved += [step.uid for step in steps]
    return {"saved": saved, "refused": refused, "conflict": conflict_notice(conflicts, annotator)}


def _answer(call: str, request: Data, secret: str) -> Data:
    annotator, person = str(request["annotator"]), people().find(secret)
    if people().by_link and (person is None or person.name != annotator):
        raise VarideError(f"This page was opened as {annotator}. Reload it.")
    if call == "save":
        return _save(request)
    desk = _desk(request, request["project"])
    if call in views.QUESTIONS:
        return views.QUESTIONS[call](desk, annotator, request)
    desk.project.leases.renew(annotator, request.get("tab", ""))
    answer: Data = {
        "version": f"{id(desk)}{desk.version}{bool(desk.learner.problem)}",
        "model": f"{id(desk)}-{desk.learner.generation}",
    }
    if answer["version"] != request.get("version"):
        if answer["model"] != request.get("model"):
            request["explained"] = []
        answer |= views.state(desk, annotator) | {
            "view": views.VIEWS[call](desk, annotator, request)
        }
    return answer | views.learning(desk)


async def _call(request: Request) -> Response:
    secret = request.cookies.get(cookie_name(), "")
    try:
        body = await request.json()
        return JSONResponse(
            await run_in_threadpool(_answer, request.path_params["call"], body, secret)
        )
    except VarideError as error:
        return JSONResponse({"error": str(error)}, 503 if isinstance(error, StorageError) else 400)
    except (KeyError, TypeError, ValueError):
        logging.getLogger(__name__).exception("A request could not be answered")
        return JSONResponse({"error": "The server did not understand. Reload the page."}, 400)


async def _asset(request: Request) -> Response:
    path = _ASSETS.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type=_TYPES[path.suffix], headers={"cache-control": "no-cache"})


ROUTES = [Route("/desk/{call}", _call, methods=["POST"]), Route("/desk/assets/{name}", _asset)]
