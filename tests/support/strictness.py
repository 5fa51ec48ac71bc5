"""What Discord does and simcord doesn't, added to every simulated table.

What Discord refuses is refused. What it lets pass but people would suffer from is a complaint,
and a table that closes with one fails its test.
"""

import re

from simcord.backend.errors import BackendError
from simcord.enums import ChannelType
from simcord.http import router

from tests.support.pitfalls import complaints_about, complaints_about_a_post, mentioned

_CHANNEL = re.compile(r"/channels/(?P<id>\d+)(?P<rest>.*)")
_STRING_MENU = 3
_dispatch = router.dispatch


def _dispatch_strictly(backend, method, path, **request):
    strictness = getattr(backend, "strictness", None)
    if strictness:
        strictness.check(method, path, request.get("json") or {})
    return _dispatch(backend, method, path, **request)


router.dispatch = _dispatch_strictly


class Strictness:
    def __init__(self, backend):
        self.complaints = []
        self._backend = backend
        self._selected = {}  # by message: the pick that its menu still shows
        self._edit_message = backend.edit_message
        backend.strictness, backend.edit_message = self, self._redraw
        backend.subscribers.append(self._watch)

    def check(self, method, path, body):
        if isinstance(body, dict):
            self.complaints += complaints_about(body.get("data") or body)
        if match := _CHANNEL.fullmatch(path):
            channel = self._backend.channels.get(int(match["id"]))
            if channel and channel.is_thread:
                self._check_thread(channel, method, match["rest"])
        elif method == "POST" and path.startswith("/webhooks/"):
            key = self._backend.interaction_tokens.get(path.rpartition("/")[2])
            if key and self._backend.interactions[key].loading:
                self.complaints.append("A follow-up filled a deferred answer, which is deprecated")

    def is_selected(self, message_id, custom_id, values):
        """Choosing what a menu already shows sends nothing."""
        pick = self._selected.get(message_id)
        return bool(pick) and (pick["data"]["custom_id"], pick["data"]["values"]) == (
            custom_id,
            values,
        )

    def stuck_menus(self):
        """A form is the one answer that can't redraw its menu."""
        backend = self._backend
        return [
            f"The menu {pick['data']['custom_id']} was never redrawn"
            for message_id, pick in self._selected.items()
            if message_id in backend.messages.get(int(pick["channel_id"]), {})
            and not backend.interactions[int(pick["id"])].modal
        ]

    def _check_thread(self, thread, method, rest):
        state = thread.thread_metadata
        private = thread.type == ChannelType.PRIVATE_THREAD
        if private and self._backend.bot_user.id not in thread.thread_members:
            raise BackendError(403, 50001, "Missing Access")
        if state.archived and (method == "PATCH" or (method == "DELETE" and state.locked)):
            raise BackendError(400, 50083, "Thread is archived")
        if state.locked and method in ("POST", "PATCH"):
            raise BackendError(403, 160005, "Thread is locked")
        if (method, rest) == ("POST", "/messages"):
            state.archived = False

    def _redraw(self, channel_id, message_id, fields):
        self._selected.pop(message_id, None)
        return self._edit_message(channel_id, message_id, fields)

    def _watch(self, event, payload):
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            self._let_in_the_mentioned(payload)
            self.complaints += complaints_about_a_post(payload)
        elif event == "INTERACTION_CREATE" and (
            payload["data"].get("component_type") == _STRING_MENU
        ):
            self._selected[int(payload["message"]["id"])] = payload

    def _let_in_the_mentioned(self, payload):
        thread = self._backend.get_channel(int(payload["channel_id"]))
        if thread.type != ChannelType.PRIVATE_THREAD:
            return
        named = mentioned(payload["content"])
        for member in self._backend.get_guild(thread.guild_id).members.values():
            if named & {member.user_id, *member.role_ids}:
                thread.thread_members.setdefault(member.user_id, self._backend.now_iso())
