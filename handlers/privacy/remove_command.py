"""`/retro remove`: lists a person's uploads and projects, and removes the one that they name."""

from handlers.core import tasks
from handlers.core.context import Context
from handlers.core.messages import Block, Paragraph
from handlers.core.withdrawal_log import record
from handlers.core.wording import in_english
from handlers.lessons import commands as lesson_commands
from handlers.privacy import remove_logs
from storage.records.upload import UploadOrigin

_MAX_LISTED = 15


async def _projects(ctx: Context, uploads: dict[str, UploadOrigin]) -> set[str]:
    projects = {project for upload in uploads.values() for project in upload.projects}
    projects |= {project for head in await ctx.vault.reviewed_retros() for project in head.projects}
    return projects | await lesson_commands.projects_known(ctx)


def _named(
    ctx: Context, args: str, uploads: dict[str, UploadOrigin], projects: set[str]
) -> UploadOrigin | str:
    """Returns the upload or the project that the words name, or nothing."""
    kind, _, name = args.partition(" ")
    listed = {str(number): id for number, id in enumerate(ctx.profile.uploads_listed, 1)}
    wanted = (name if kind == "project" else args).casefold()
    upload = uploads.get(listed.get(name if kind == "upload" else args, ""))
    return upload or next((project for project in projects if project.casefold() == wanted), "")


async def preview(ctx: Context, args: str) -> Paragraph | str:
    uploads = await ctx.vault.origins.find()
    if not (named := _named(ctx, in_english(args), uploads, await _projects(ctx, uploads))):
        return "remove"
    return ctx.paragraph("will-remove", name=named if isinstance(named, str) else named.name)


async def remove(ctx: Context, args: str) -> None:
    """Removes an upload or a project, or else lists what can be removed."""
    uploads = await ctx.vault.origins.find()
    projects = await _projects(ctx, uploads)
    named = _named(ctx, args, uploads, projects)
    if isinstance(named, UploadOrigin):
        await record(ctx, "upload", named.id)
        await remove_logs.remove_uploads(ctx, [named.id])
        ctx.say(ctx.paragraph("removed-upload", name=named.name))
        return
    if named:
        await record(ctx, "project", named)
        await remove_logs.remove_project(ctx, named)
        ctx.say(ctx.paragraph("removed-project", name=named))
        return
    await tasks.wait_for_earlier(ctx, tasks.is_upload)  # it may name something in those files
    newest = sorted(uploads.values(), key=lambda upload: upload.at, reverse=True)[:_MAX_LISTED]
    ctx.profile.uploads_listed = [upload.id for upload in newest]
    lines: list[Block] = [ctx.paragraph("remove-not-found", words=args[:60])] if args else []
    lines += [
        ctx.paragraph("remove-upload", number=n, name=u.name, day=ctx.phrases.day(u.at), sessions=u.sessions)
        for n, u in enumerate(newest, 1)
    ]
    if len(uploads) > len(newest):
        lines.append(ctx.aside("and-more", count=len(uploads) - len(newest)))
    ctx.say(
        *lines,
        ctx.paragraph("remove-how" if projects else "remove-nothing", projects=", ".join(sorted(projects))),
    )
