# What people hear of the way their bot is run.

restored-notice = I was restored from a backup of **{ $at }**, and remember nothing later. If you have since sent or changed anything, please do it again.
restored-team-invite = Your team's invitation and Join button no longer work. `{ $command } team invite` makes a new invitation.
restored-cohort-invite = Your cohort's invitation no longer works. `{ $command } cohort invite` makes a new one.
restored-retry = Something of yours was waiting then. If I never answered it, type `retry`.
restored-push-again = To send again what your laptop has pushed since, run `retrocoach push` there. If it has version 0.2.0, first pair it anew: `{ $command } pair`.
device-bot-is-private = This bot has no address that other computers can reach, and is not running on this one. `retrocoach seal -o week.sealed` needs no connection.
identity-altered = My record of this account was changed by someone other than me, so I can't tell whose it is and have not taken your message. Please ask my admin to run `retrocoach admin verify`.
setup-key-rolled-back = This database says that it is from 0.2.0 or earlier, but it has been upgraded before. Someone may have set it back to have forged rows accepted, so nothing was changed. Move it away and restore a backup. If you put an older copy back yourself and trust it, delete { $path } and start again.
setup-key-version-set-back = This database says that it is from 0.2.0 or earlier, but a later release has written to it. Someone may have set it back to have forged rows accepted, so nothing was changed. Move it away and restore a backup.
