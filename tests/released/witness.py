"""Every version of a message that brought a new kind of control, and every new kind of form."""

from copy import deepcopy

from tests.support.releases import action_of, controls_in

_FIELDS = ["id", "channel_id", "content", "embeds", "components", "flags", "interaction_metadata"]


def as_kept(message):
    return deepcopy({field: getattr(message, field) for field in _FIELDS})


class Witness:
    def __init__(self, backend):
        self.cards, self.forms = [], []
        self._seen = set()
        self._backend, self._changed, self._fresh = backend, {}, []
        self._asked = None
        backend.prepare_message = self._noting(backend.prepare_message)
        backend.edit_message = self._noting(backend.edit_message)
        backend.subscribers.append(self._watch)

    @property
    def actions(self):
        self._look()
        return {action for _, action in self._seen}

    def fresh(self):
        """The messages that were posted or edited since this was last asked."""
        self._look()
        found, self._fresh = self._fresh, []
        return found

    def _noting(self, change):
        def noted(*arguments, **options):
            message = change(*arguments, **options)
            self._changed[message.id] = message
            return message

        return noted

    def _watch(self, event, payload):
        if event == "INTERACTION_CREATE":
            self._look()
            asked = self._backend.interactions[int(payload["id"])]
            pressed = self._backend.messages[asked.channel_id].get(asked.source_message_id)
            self._asked = asked, pressed and as_kept(pressed)

    def _look(self):
        for message in map(as_kept, self._changed.values()):
            self._fresh.append(message)
            if self._brings_news(controls_in(message)):
                self.cards.append(message)
        self._changed.clear()
        asked, pressed = self._asked or (None, None)
        if asked and asked.modal and self._brings_news([asked.modal]):
            where = {"channel_id": asked.channel_id, "user_id": asked.user_id}
            self.forms.append({**where, "form": asked.modal, "pressed": pressed})

    def _brings_news(self, controls):
        """One action can be on a button, a menu and a form, with other arguments on each."""
        news = {(each["custom_id"][0], action_of(each)) for each in controls} - self._seen
        self._seen |= news
        return bool(news)
