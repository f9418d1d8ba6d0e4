"""How a priority is worded beside where the prompts went."""

from collections.abc import Sequence

from coach.week.values import PriorityShare, Share, WorkShare
from coach_prompts.texts import Catalogue
from reports.week import work_name

_MAX_PROJECTS = 4
_MAX_ITEMS = 3


def priority_line(catalogue: Catalogue, priority: PriorityShare) -> str:
    """Sets a priority beside work items, or beside projects if it names one of several and no work item."""
    if not priority.shares:
        return catalogue.text("priority-nothing-later")
    only_project = priority.shares[0].project if len(priority.shares) == 1 else None
    names_a_project = priority.project not in (None, only_project)
    if priority.work and (not names_a_project or any(s.match in ("yes", "maybe") for s in priority.work)):
        return _beside_work(catalogue, priority)
    if only_project and not names_a_project:
        return catalogue.text("priority-one-project", project=only_project)
    if priority.project is None:
        return catalogue.text("priority-no-project", shares=project_shares(catalogue, priority.shares))
    own = next((s for s in priority.shares if s.project == priority.project), Share(priority.project, 0, 0))
    others = [share for share in priority.shares if share is not own]
    return catalogue.text(
        "priority-share-beside" if others else "priority-share",
        project=own.project,
        percent=own.percent,
        prompts=own.prompts,
        total=sum(share.prompts for share in priority.shares),
        others=project_shares(catalogue, others[:2]),
    )


def project_shares(catalogue: Catalogue, shares: Sequence[Share]) -> str:
    named = [catalogue.text("share", project=s.project, percent=s.percent) for s in shares[:_MAX_PROJECTS]]
    if len(shares) > _MAX_PROJECTS:
        named.append(catalogue.text("and-more", count=len(shares) - _MAX_PROJECTS))
    return ", ".join(named)


def _beside_work(catalogue: Catalogue, priority: PriorityShare) -> str:
    work = priority.work
    total = sum(share.prompts for share in work)

    def listed(shares: Sequence[WorkShare]) -> str:
        return ", ".join(
            catalogue.text("share", project=work_name(catalogue, s), percent=round(100 * s.prompts / total))
            for s in shares[:_MAX_ITEMS]
        )

    sure = [share for share in work if share.match == "yes"]
    own = [priority.unsure] if priority.unsure else sure
    others = [share for share in work if share not in own]
    if not own and any(share.match == "denied" for share in work):
        return catalogue.text("priority-work-denied", others=listed(work))
    if not own:
        key = "priority-work-none" if len(work) > 1 else "priority-work-none-single"
        return catalogue.text(key, others=listed(work), name=work_name(catalogue, work[0]))
    names = " + ".join(dict.fromkeys(work_name(catalogue, share) for share in own))
    prompts = sum(share.prompts for share in own)
    key = "priority-work-unsure" if not sure else "priority-work" if others else "priority-work-all"
    percent = round(100 * prompts / total)
    sentences = [catalogue.text(key, names=names, name=names, percent=percent, prompts=prompts, total=total)]
    if larger := [share for share in others if share.prompts > prompts]:
        sentences.append(catalogue.text("priority-work-behind", others=listed(larger)))
    elif others:
        sentences.append(catalogue.text("priority-work-beside", others=listed(others[:2])))
    return " ".join(sentences)
