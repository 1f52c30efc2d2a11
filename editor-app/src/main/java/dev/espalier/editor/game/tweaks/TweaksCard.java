package dev.espalier.editor.game.tweaks;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.TweakSetStatus;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.TweakStatus;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.WorldTweaks;
import dev.espalier.ecs.internal.inspect.tweak.TweakSet;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The Tweaks card, which shows a game's sets and how they fared, and changes them. */
public final class TweaksCard {
    private record Page(TweakSet stored, CheckBox enabled, TweakListView list) {
        TweakSet edited() {
            return new TweakSet(
                    stored.name(),
                    enabled.isSelected(),
                    list.ticked().stream().map(TweakRow::tweak).toList());
        }
    }

    private TweaksCard() {}

    public static CompletableFuture<?> show(ModalOverlay overlay, TweakService service, LiveDocument live) {
        return service.sets(live)
                .thenAcceptBoth(
                        live.session().call(new WorldTweaks()).exceptionally(gameIsGone -> List.of()),
                        (sets, running) -> {
                            if (sets.isEmpty()) {
                                live.session().announce("This game has no tweaks. Edit it, then choose Keep Changes.");
                            } else {
                                show(overlay, service, live, sets, running);
                            }
                        });
    }

    private static void show(
            ModalOverlay overlay,
            TweakService service,
            LiveDocument live,
            List<TweakSet> sets,
            List<TweakSetStatus> running) {
        TabPane tabs = Widgets.named(new TabPane(), "Sets of tweaks");
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        List<Page> pages = new ArrayList<>();
        for (TweakSet set : sets) {
            CheckBox enabled = new CheckBox("Apply this set");
            enabled.setSelected(set.enabled());
            TweakListView list = new TweakListView(live.session(), rowsOf(set, running));
            Button option = Widgets.button("Copy JVM Option", () -> {
                TextClipboard.copy("-Despalier.tweaks=" + service.filesOf(live).fileOf(set.name()));
                live.session().announce("Copied the option that applies " + set.name() + " without the editor");
            });
            HBox controls = new HBox(8, enabled, Widgets.spacer(), option);
            controls.getChildren().addAll(list.copyButtons());
            controls.setAlignment(Pos.CENTER_LEFT);
            controls.setPadding(new Insets(0, 12, 0, 12));
            VBox.setVgrow(list, Priority.ALWAYS);
            tabs.getTabs().add(new Tab(set.name(), new VBox(10, list, controls)));
            pages.add(new Page(set, enabled, list));
        }
        Button save = Widgets.styled(
                Widgets.button(
                        "Save",
                        () -> live.session()
                                .reportFailure(
                                        "Could not save the tweaks",
                                        CompletableFuture.allOf(pages.stream()
                                                        .filter(page ->
                                                                !page.edited().equals(page.stored()))
                                                        .map(page -> service.put(live, page.edited()))
                                                        .toArray(CompletableFuture[]::new))
                                                .thenRun(overlay::close))),
                Styles.ACCENT);
        overlay.openForm(
                "Tweaks",
                new VBox(
                        10,
                        Widgets.note(
                                "Saving drops the tweaks that are not ticked. Values that the game has been given stay"
                                        + " until it starts again.",
                                TweakListView.WIDTH),
                        tabs),
                save,
                Widgets.spacer(),
                Widgets.button("Cancel", overlay::close),
                save);
    }

    private static List<TweakRow> rowsOf(TweakSet set, List<TweakSetStatus> running) {
        List<TweakRow> rows = set.tweaks().stream().map(TweakRow::new).toList();
        running.stream()
                .filter(status -> status.name().equals(set.name()))
                .map(TweakSetStatus::tweaks)
                .filter(tweaks -> tweaks.size() == rows.size())
                .forEach(tweaks -> {
                    for (int i = 0; i < rows.size(); i++) {
                        rows.get(i).remark.set(words(tweaks.get(i)));
                    }
                });
        return rows;
    }

    private static String words(TweakStatus status) {
        if (!status.problem().isEmpty()) {
            return status.problem();
        }
        return status.applied() == 0
                ? "No match yet"
                : "Applied " + DisplayText.count(status.applied(), "time", "times");
    }
}
