# What only the Telegram edge says.

# In a group, to an anonymous admin or someone who writes as a channel.
telegram-anonymous = I can't tell who sent that. Turn off "Remain anonymous" in your admin rights, or write as yourself and not as a channel, then send the command again.

# In a private chat, to a message that holds neither words nor a file.
telegram-unreadable = I can't read that kind of message. Please send it as plain text or as a file.
