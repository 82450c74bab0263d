chapter: on-call
order: 10
minutes: 10
exercises:
  drill-latency:
    vary:
      cause: [big-collection, keyspace-walk, blocking-save]
      user: [batch, ops, deploy]
      client: [worker-2, worker-3, worker-1]
      command: [sort, keys, save]
      job: [SORT ratings DESC LIMIT 0 10, KEYS *, SAVE]
      # Two harmless jobs, so that the list of clients does not point at the third.
      user-b: [ops, deploy, batch]
      client-b: [worker-1, worker-2, worker-3]
      user-c: [deploy, batch, ops]
      client-c: [worker-3, worker-1, worker-2]
      sessions: [500, 45000, 20000]
      ratings: [40000, 200, 200]
    conf: |
      save ""
      user shop on nopass ~* +@all
      user batch on nopass ~* +@all
      user deploy on nopass ~* +@all
      user ops on nopass ~* +@all
    setup: |
      :bulk <sessions> SET session:{n} 1
      :bulk <ratings> RPUSH ratings {random:1000000}
      SLOWLOG RESET
      CONFIG RESETSTAT
      :traffic start shop
      :wait 2500ms
    workloads:
      shop:
        locked: true
        rate: 800
        timeoutMs: 3
        auth: shop x
        keys: { count: <sessions> }
        mix:
          - { weight: 9, send: "GET session:{key}" }
          - { send: INCR visits }
        happenings:
          - { atMs: 800, everyMs: 500, do: <job>, client: <client>, auth: <user> x }
          - { atMs: 100, everyMs: 500, do: SET heartbeat:<client-b> 1 PX 800, client: <client-b>, auth: <user-b> x }
          - { atMs: 200, everyMs: 500, do: SET heartbeat:<client-c> 1 PX 800, client: <client-c>, auth: <user-c> x }
    # A broken disk would make a snapshot quick, and is no fix.
    afterwards: |
      :disk fix
      :wait 2s
    checks:
      healthy: &healthy
        all:
          - { running: shop }
          - { metric: timeouts, of: shop, lastMs: 1000, between: [0, 0] }
          - { metric: maxMs, of: shop, lastMs: 1000, between: [0, 2] }
      served: &served
        all:
          - { metric: errors, of: shop, lastMs: 1000, between: [0, 0] }
          - { metric: throughput, of: shop, lastMs: 1000, between: [700, 900] }
          - { run: PTTL heartbeat:<client-b>, between: [0, 800] }
          - { run: PTTL heartbeat:<client-c>, between: [0, 800] }
          - { info: maxclients, between: [1000, 1000000] }
      intact: &intact
        all:
          - not: { any: [{ happened: flush }, { happened: restart }] }
          - { run: LLEN ratings, is: <ratings> }
          - { run: TTL ratings, is: -1 }
          - { run: EXISTS session:1 session:<sessions>, is: 2 }
          - { run: DBSIZE, between: [<sessions>, 1000000] }
      cause: { answer: <cause> }
    solution: |
      ACL SETUSER <user> -<command>
      :answer <cause>
    others:
      - |
        ACL SETUSER <user> off
        CLIENT KILL USER <user>
        :answer <cause>
    mistakes:
      restarted:
        when: { happened: restart }
        answer: ":restart"
      lost-data:
        when: { all: [{ info: maxclients, matches: .+ }, { not: *intact }] }
        answer: FLUSHALL
      shut-out:
        when: { not: *served }
        answer: CLIENT PAUSE 60000 WRITE
      came-back:
        when:
          all:
            - any: [{ info: cmdstat_client|kill, matches: .+ }, { info: cmdstat_acl|setuser, matches: .+ }]
            - not: *healthy
        answer: CLIENT KILL USER <user>
