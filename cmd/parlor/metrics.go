package main

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"parlor/bot"
)

// metrics are what /metrics serves. Their names are permanent.
type metrics struct {
	registry  *prometheus.Registry
	moves     *prometheus.CounterVec
	latency   prometheus.Histogram
	commits   prometheus.Histogram
	writes    prometheus.Counter
	responses *prometheus.CounterVec

	backupFailing, eraseFailing prometheus.Gauge
}

func newMetrics(backupDir string) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	seconds := prometheus.ExponentialBuckets(0.0005, 2, 14)
	m := &metrics{
		registry: registry,
		moves: add.NewCounterVec(prometheus.CounterOpts{
			Name: "parlor_moves_total", Help: "Commands, controls, replies and timers, by how they ended.",
		}, []string{"outcome"}),
		latency: add.NewHistogram(prometheus.HistogramOpts{
			Name: "parlor_move_seconds", Help: "Time from receiving a move to having saved it.", Buckets: seconds,
		}),
		commits: add.NewHistogram(prometheus.HistogramOpts{
			Name: "parlor_commit_seconds", Help: "Time taken by each commit to the database.", Buckets: seconds,
		}),
		writes: add.NewCounter(prometheus.CounterOpts{Name: "parlor_writes_total", Help: "Writes carried by those commits."}),
		responses: add.NewCounterVec(prometheus.CounterOpts{
			Name: "parlor_rest_responses_total", Help: "REST calls to Discord, by status; 0 is a network error.",
		}, []string{"status"}),
		backupFailing: add.NewGauge(prometheus.GaugeOpts{Name: "parlor_backup_failing", Help: "Whether the latest try at a backup failed."}),
		eraseFailing:  add.NewGauge(prometheus.GaugeOpts{Name: "parlor_erase_failing", Help: "Whether the latest try at erasing deleted data failed."}),
	}
	m.moves.WithLabelValues("ok")
	add.NewGauge(prometheus.GaugeOpts{
		Name: "parlor_build_info", Help: "Always 1, with the version.", ConstLabels: prometheus.Labels{"version": versionText()},
	}).Set(1)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "parlor_last_backup_timestamp_seconds", Help: "When the newest backup was taken."}, func() float64 {
		if taken := listBackups(backupDir); len(taken) > 0 {
			return float64(taken[len(taken)-1].Unix())
		}
		return 0
	})
	return m
}

func (m *metrics) request(outcome string, took time.Duration) {
	m.moves.WithLabelValues(outcome).Inc()
	m.latency.Observe(took.Seconds())
}

func (m *metrics) commit(writes int, took time.Duration) {
	m.commits.Observe(took.Seconds())
	m.writes.Add(float64(writes))
}

func (m *metrics) response(status int) { m.responses.WithLabelValues(strconv.Itoa(status)).Inc() }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

var (
	queuedDesc  = prometheus.NewDesc("parlor_queued_moves", "Moves that wait for their channel's turn.", nil, nil)
	workingDesc = prometheus.NewDesc("parlor_running_jobs", "Turns, paints and answers under way.", nil, nil)
	standbyDesc = prometheus.NewDesc("parlor_standing_by", "Whether another process holds the shards.", nil, nil)
	shardDesc   = prometheus.NewDesc("parlor_shard_up", "Whether a shard is connected.", []string{"shard"}, nil)
)

// statusCollector reads a bot's state at each scrape.
func statusCollector(b *bot.Bot) prometheus.Collector {
	return prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
		status := b.Status()
		out <- prometheus.MustNewConstMetric(queuedDesc, prometheus.GaugeValue, float64(status.Queued))
		out <- prometheus.MustNewConstMetric(workingDesc, prometheus.GaugeValue, float64(status.Working))
		out <- prometheus.MustNewConstMetric(standbyDesc, prometheus.GaugeValue, oneIf(status.StandingBy))
		for shard, up := range status.Shards {
			out <- prometheus.MustNewConstMetric(shardDesc, prometheus.GaugeValue, oneIf(up), strconv.Itoa(shard))
		}
	})
}
