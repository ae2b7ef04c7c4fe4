package dev.bellows.cli.controllers.resourcequota;

import dev.bellows.cli.view.controller.Highlights;
import dev.bellows.cli.view.controller.PlanSection;
import dev.bellows.cli.view.html.ChartGroup;
import dev.bellows.cli.view.html.Panel;
import dev.bellows.cli.view.text.JsonOutput;
import dev.bellows.cli.view.text.Style;
import dev.bellows.cli.view.text.Table;
import dev.bellows.cli.view.text.TextPage;
import dev.bellows.cli.view.text.Words;
import dev.bellows.simulator.decision.QuotaHold;
import dev.bellows.simulator.model.Ref;
import java.util.ArrayList;
import java.util.List;

/** The workloads whose pods a ResourceQuota refuses, each with the quota's numbers. */
record HeldPodsSection(List<QuotaHold> holds, boolean simulated) implements PlanSection {
    private static final int ROWS_SHOWN = 10;
    private static final String TITLE = "Held back by ResourceQuotas";
    private static final String NOTE = "These pods are not made, so no node is added for them.";

    @Override
    public Highlights highlights() {
        if (holds.isEmpty()) {
            return Highlights.NONE;
        }
        List<Ref> quotas =
                holds.stream().map(hold -> hold.refusal().quota()).distinct().toList();
        String who = quotas.size() == 1
                ? "ResourceQuota " + quotas.get(0).qualifiedName() + " holds"
                : quotas.size() + " ResourceQuotas hold";
        return new Highlights(
                List.of(who + " back " + Words.count(pods(), "pod")),
                List.of(),
                List.of(new Panel.Figure("Pods held back", Words.number(pods()), "by ResourceQuotas", Style.BAD)));
    }

    @Override
    public void writeText(TextPage page) {
        if (!holds.isEmpty()) {
            page.heading(Style.BAD, TITLE);
            page.table(1, table(page.shown(holds, ROWS_SHOWN)));
            page.more(1, holds, ROWS_SHOWN, "workload");
        }
    }

    @Override
    public void writeJson(JsonOutput json) {
        json.objects("heldByQuota", holds, hold -> {
            QuotaHold.Refusal refusal = hold.refusal();
            json.text("workload", hold.workload().toString());
            json.whole("pods", hold.pods());
            if (simulated) {
                json.whole("podSeconds", hold.podSeconds());
            }
            json.text("quota", refusal.quota().qualifiedName());
            json.text("resource", refusal.resource());
            json.whole("hard", refusal.hard());
            json.whole("used", refusal.used());
            json.whole("wanted", refusal.wanted());
            json.text("unstatedIn", refusal.unstatedIn());
            json.text("reason", refusal.describe());
        });
    }

    @Override
    public List<Panel> panels() {
        return Panel.TableCard.unlessEmpty(TITLE, NOTE, table(holds)).stream()
                .map(Panel.class::cast)
                .toList();
    }

    ChartGroup charts() {
        return new ChartGroup(
                TITLE,
                NOTE,
                "Refusals",
                table(holds),
                holds.stream()
                        .map(hold ->
                                new ChartGroup.Charted(hold.workload().toString(), List.of(), List.of(), List.of()))
                        .toList());
    }

    private long pods() {
        return holds.stream().mapToLong(QuotaHold::pods).sum();
    }

    private Table table(List<QuotaHold> shown) {
        Table table = new Table().text("Workload");
        table = simulated
                ? table.number("Pods at the end").number("Pod-seconds").prose("Last refusal")
                : table.number("Pods").prose("Why");
        for (QuotaHold hold : shown) {
            List<String> cells = new ArrayList<>(List.of(hold.workload().toString(), Words.number(hold.pods())));
            if (simulated) {
                cells.add(Words.number(hold.podSeconds()));
            }
            cells.add(hold.refusal().describe());
            table.row(Style.PLAIN, cells);
        }
        return table;
    }
}
