sed -i 's|^dataset = .*|dataset = dataset|' settings.ini
sed -i 's/pullrequests/PullRequests/' scripts/rq1.py
mkdir -p tables/rq1
python3 scripts/rq1.py
