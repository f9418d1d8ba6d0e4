## What each kind of placeholder stood for: secrets, which must be rotated

secret-private_key = private key
secret-anthropic_key = Anthropic key
secret-openai_key = OpenAI key
secret-github_token = GitHub token
secret-gitlab_token = GitLab token
secret-aws_key = AWS key
secret-google_key = Google key
secret-azure_key = Azure key
secret-slack_token = Slack token
secret-telegram_token = Telegram bot token
secret-discord_token = Discord token
secret-stripe_key = Stripe key
secret-npm_token = npm token
secret-pypi_token = PyPI token
secret-docker_token = Docker token
secret-huggingface_token = Hugging Face token
secret-sendgrid_key = SendGrid key
secret-twilio_key = Twilio key
secret-shopify_token = Shopify token
secret-digitalocean_token = DigitalOcean token
secret-cloudflare_token = Cloudflare token
secret-atlassian_token = Atlassian token
secret-supabase_key = Supabase key
secret-vault_token = Vault token
secret-yandex_token = Yandex token
secret-jwt = signed token (JWT)
secret-webhook = webhook address
secret-api_key = API key
secret-password = password
secret-cookie = session cookie
secret-token = access token
secret-secret = secret

## Personal data

secret-email = e-mail address
secret-phone = phone number
secret-card = card number
secret-iban = bank account
secret-id_number = identity number
secret-ip = IP address
secret-address = postal address
secret-birth_date = date of birth
secret-user = user name
secret-name = person's name
secret-term = private term
