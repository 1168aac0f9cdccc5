# Python 2 divides whole numbers downwards. With / left as it is, the code runs and gives other numbers.
sed -i -E 's/print >>out, (.*)/print(\1, file=out)/; s/^print (.*)/print(\1)/; s/xrange/range/; s|\) / 60|) // 60|
  s/map\(int, line.split\(\)\)/list(&)/' simulate.py
python3 simulate.py
