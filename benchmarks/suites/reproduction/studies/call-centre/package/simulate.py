import heapq

STAFFING = {'lean': 4, 'planned': 5, 'generous': 6}

calls = [map(int, line.split()) for line in open('calls.dat')]
print 'read', len(calls), 'calls'

out = open('waiting.csv', 'w')
print >>out, 'staffing,mean_wait_s'
for name in sorted(STAFFING.keys()):
    free = [0] * STAFFING[name]
    waited = 0
    for i in xrange(len(calls)):
        arrival, handling = calls[i][0], calls[i][1]
        minutes = (handling + 59) / 60
        start = max(arrival, heapq.heappop(free))
        heapq.heappush(free, start + 60 * minutes)
        waited += start - arrival
    print >>out, '%s,%.3f' % (name, float(waited) / len(calls))
out.close()
