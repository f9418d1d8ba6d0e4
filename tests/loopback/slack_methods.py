"""The loopback Slack's Web API methods. Each takes its arguments and answers, or raises Refused."""

import asyncio
import json
import secrets
import time

from tests.loopback.slack_people import Seen
from tests.loopback.slack_rules import Refused, check_blocks, check_metadata, hazards, labels, read


class Methods:
    def __init__(self, slack):
        self._slack = slack
        self._allowance = {}  # channel: (posts left, when that was so)

    def auth_test(self, args):
        slack = self._slack
        return {"team_id": slack.team, "user_id": slack.bot_user, "bot_id": slack.bot_id, "url": slack.url}

    def apps_connections_open(self, args):
        ticket = secrets.token_hex(8)
        self._slack.socket.tickets.add(ticket)
        return {"url": f"{self._slack.url.replace('http', 'ws')}/link?ticket={ticket}"}

    def users_info(self, args):
        person = self._user(args.get("user"))
        zone = {"tz": person.tz} if person.tz else {}
        locale = {"locale": person.language} if _is_true(args.get("include_locale")) else {}
        user = {"id": person.id, "team_id": self._slack.team, "is_bot": False}
        return {"user": user | {"profile": {"display_name": person.name}} | zone | locale}

    def views_publish(self, args):
        person, view = self._user(args.get("user_id")), _structured(args["view"])
        if view.get("type") != "home":
            raise Refused("invalid_arguments", "the view is not a home")
        check_blocks(view["blocks"], max_blocks=100, max_characters=250_000)
        self._slack.violations += [f"views.publish: {each}" for each in hazards("", view["blocks"])]
        blocks = [{"block_id": secrets.token_hex(3)} | block for block in view["blocks"]]
        view = view | {"id": f"V{person.id}", "blocks": blocks}
        ts, now = self._slack.next_ts(), time.monotonic()
        person.homes.show(Seen(read("", blocks), ts, None, person.dm, now, labels(blocks), raw=view))
        return {"view": view}

    def conversations_info(self, args):
        channel = self._conversation(args.get("channel"))
        return {"channel": {"id": channel.place, "name": channel.title}}

    def conversations_open(self, args):
        return {"channel": {"id": self._user(args.get("users")).dm}}

    def conversations_history(self, args):
        room = self._conversation(args.get("channel"))
        messages = [
            each
            for ts, each in room.history.items()
            if each.get("thread_ts", ts) == ts or each.get("subtype") == "thread_broadcast"
        ]
        page = self._page([each for each in reversed(messages) if _is_newer(each, args)], args)
        return page | ({"is_limited": True} if room.is_limited and not page["has_more"] else {})

    def conversations_replies(self, args):
        history, root = self._conversation(args.get("channel")).history, args.get("ts")
        if root not in history:
            raise Refused("thread_not_found")
        replies = [each for ts, each in history.items() if ts != root and each.get("thread_ts") == root]
        return self._page([history[root], *(each for each in replies if _is_newer(each, args))], args)

    def chat_postMessage(self, args):
        person = self._conversation(args.get("channel"))
        message = self._content("chat.postMessage", args)
        thread = self._thread(person, args)
        if _is_true(args.get("unfurl_links", True)) or _is_true(args.get("unfurl_media", True)):
            self._slack.violations.append("chat.postMessage: unfurling is on")
        if metadata := _structured(args.get("metadata")):
            check_metadata(metadata)
            if "." in metadata["event_type"]:
                self._slack.violations.append("chat.postMessage: metadata dropped for a dot in event_type")
            else:
                message["metadata"] = metadata
        self._count_post(person.place)
        stored, _ = self._slack.store(person, message, thread)
        return {"channel": person.place, "ts": stored["ts"], "message": stored}

    def chat_update(self, args):
        person = self._conversation(args.get("channel"))
        before = person.history.get(args.get("ts"))
        if not before:
            raise Refused("message_not_found")
        if before["user"] != self._slack.bot_user:
            raise Refused("cant_update_message", "the message is not the bot's")
        if len(args.get("text", "")) > 4000:
            raise Refused("msg_too_long", "text over 4,000 characters")
        self._slack.replace(person, before | self._content("chat.update", args))
        return {"channel": person.place, "ts": before["ts"], "text": args.get("text", "")}

    def chat_delete(self, args):
        person, ts = self._conversation(args.get("channel")), args.get("ts")
        if ts not in person.history:
            raise Refused("message_not_found")
        if person.history[ts]["user"] != self._slack.bot_user:
            raise Refused("cant_delete_message", "the message is not the bot's")
        event = {"subtype": "message_deleted", "deleted_ts": ts, "previous_message": person.history.pop(ts)}
        self._slack.announce(person, event | {"hidden": True, "ts": self._slack.next_ts()})
        return {"channel": person.place, "ts": ts}

    def assistant_threads_setStatus(self, args):
        if args.get("thread_ts") not in self._conversation(args.get("channel_id")).history:
            raise Refused("invalid_thread_ts", "there is no such thread")
        if "status" not in args:
            raise Refused("invalid_arguments", "a status is required, and an empty one clears it")
        return {}

    def chat_postEphemeral(self, args):
        text = self._content("chat.postEphemeral", args)["text"]
        seen = self._slack.show_ephemeral(
            self._user(args.get("user")), args["channel"], text, args.get("thread_ts")
        )
        return {"message_ts": seen.ts}

    def files_getUploadURLExternal(self, args):
        if not args.get("filename") or int(args.get("length", 0)) < 1:
            raise Refused("invalid_arguments", "an upload needs a name and a length")
        ban = self._slack.upload_ban
        if ban and not (ban == "file_uploads_except_images_disabled" and args["filename"].endswith(".png")):
            raise Refused(ban)
        file = self._slack.keep_file(args["filename"], None, size=int(args["length"]))
        return {"file_id": file.id, "upload_url": f"{self._slack.url}/upload/{file.id}"}

    def files_completeUploadExternal(self, args):
        person = self._conversation(args.get("channel_id"))
        files = [self._slack.files.get(each["id"]) for each in _structured(args["files"])]
        if not all(file and file.content is not None and not file.completed for file in files):
            raise Refused("file_not_found", "the file was not uploaded, or is already completed")
        comment = {"text": args["initial_comment"]} if "initial_comment" in args else args
        message = self._content("files.completeUploadExternal", comment, may_be_empty=True)
        thread = self._thread(person, args)
        for file in files:
            file.completed = True
        self._slack.socket.spawn(self._share_later(person, message, thread, files))
        return {"files": [{"id": file.id, "title": file.entry["name"]} for file in files]}

    def files_info(self, args):
        file = self._slack.files.get(args.get("file"))
        if not file or file.deleted:
            raise Refused("file_deleted" if file else "file_not_found")
        return {"file": file.entry | {"shares": file.shares}}

    async def _share_later(self, person, message, thread, files):
        await asyncio.sleep(self._slack.share_delay)
        del message["bot_id"]  # only the user id tells that a shared file is the bot's
        shared = message | {"subtype": "file_share", "files": [file.entry for file in files]}
        stored, _ = self._slack.store(person, shared, thread)
        for file in files:
            file.shares = {"private": {person.place: [{"ts": stored["ts"]}]}}

    def _content(self, method, args, may_be_empty=False):
        text, blocks = args.get("text", ""), _structured(args.get("blocks")) or []
        if not (text or blocks or may_be_empty):
            raise Refused("no_text", "neither text nor blocks")
        check_blocks(blocks)
        pinging = text.replace(f"<@{self._slack.bot_user}>", "")  # the bot may link to itself
        self._slack.violations += [f"{method}: {each}" for each in hazards(pinging, blocks)]
        message = {"user": self._slack.bot_user, "bot_id": self._slack.bot_id, "text": text[:40_000]}
        named = [{"block_id": secrets.token_hex(3)} | block for block in blocks]
        return message | ({"blocks": named} if named else {})

    def _thread(self, person, args):
        thread = args.get("thread_ts")
        if thread and thread not in person.history:
            raise Refused("cannot_reply_to_message")
        if thread and person.history[thread].get("thread_ts", thread) != thread:
            raise Refused("cannot_reply_to_message", "thread_ts is a reply's, not a root's")
        return thread

    def _count_post(self, channel):
        interval, burst, now = self._slack.post_interval, self._slack.burst, time.monotonic()
        left, then = self._allowance.get(channel, (burst, now))
        left = min(burst, left + (now - then) / interval) if interval else burst
        if left < 1:
            raise Refused("ratelimited", "posting too fast in one channel")
        self._allowance[channel] = (left - 1, now)

    def _page(self, messages, args):
        start = int(args.get("cursor") or 0)
        end = start + min(int(args.get("limit", 100)), self._slack.page_size)
        page = [dict(each) for each in messages[start:end]]
        for each in page:
            if "metadata" in each and not _is_true(args.get("include_all_metadata")):
                each["metadata"] = {"event_type": each["metadata"]["event_type"]}
        more = end < len(messages)
        return {"messages": page, "has_more": more, "response_metadata": {"next_cursor": str(end) * more}}

    def _user(self, user):
        if user not in self._slack.people:
            raise Refused("user_not_found")
        return self._slack.people[user]

    def _conversation(self, channel):
        """Returns the channel with this id, or the person whose DM it is."""
        if found := self._slack.channels.get(channel):
            if not found.has_bot:
                raise Refused("channel_not_found" if found.private else "not_in_channel")
            return found
        for person in self._slack.people.values():
            if person.dm == channel:
                return person
        raise Refused("channel_not_found", f"{channel} is not one of the bot's DMs")


def _structured(value):
    return json.loads(value) if isinstance(value, str) else value


def _is_true(value):
    return value in (True, "1", "true")


def _is_newer(message, args):
    return float(message["ts"]) > float(args.get("oldest", 0))
