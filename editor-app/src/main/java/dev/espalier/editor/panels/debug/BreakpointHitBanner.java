package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LoopPosition;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.NoticeBanner;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongConsumer;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A banner above the whole tab that says why the game is stopped. */
final class BreakpointHitBanner extends NoticeBanner {
    private final BreakpointsModel model;
    private final HBox source = new HBox();
    private final Button show;
    private final Button timeline;
    private @Nullable LongConsumer showTick;

    BreakpointHitBanner(WorldSession session, BreakpointsModel model, Runnable stepSystem) {
        super("hit-banner");
        this.model = model;
        source.setAlignment(Pos.CENTER);
        Runnable reveal = () -> model.current.get().ifPresent(hit -> hit.reveal(session.selection()));
        show = Widgets.button("Select", "Select the entity that was hit", reveal);
        timeline = Widgets.button("Show in timeline", "Show the hit in the timeline", () -> {
            Optional<DebugEvent> hit = model.current.get();
            reveal.run();
            if (showTick != null && hit.isPresent()) {
                showTick.accept(hit.get().tick());
            }
        });
        Button step = Widgets.button("Step system", "Step one system", stepSystem);
        Button resume =
                Widgets.button("Resume", "Resume the game", () -> model.send("Could not resume", new WorldResume()));
        step.disableProperty().bind(session.info().map(info -> info.readOnly()));
        resume.disableProperty().bind(step.disableProperty());
        addButtons(source, show, timeline, step, resume);
        model.state.subscribe(this::update);
        model.current.subscribe(hit -> {
            source.getChildren().setAll(hit.map(it -> it.sourceLink(session)).orElse(List.of()));
            update();
        });
    }

    void onShowInTimeline(LongConsumer action) {
        showTick = action;
    }

    private void update() {
        LoopPosition state = model.state.get().position();
        Optional<DebugEvent> hit = model.current.get();
        boolean held = state.heldAfter() != null;
        setShown(model.state.get().crash() == null && (held || hit.isPresent()));
        Widgets.present(show, hit.filter(DebugEvent::hasEntity).isPresent());
        Widgets.present(timeline, showTick != null && hit.isPresent() && !held);
        String position = String.format(Locale.ROOT, "Held after %s in tick %,d.", state.heldAfter(), state.tick());
        say(
                "warning",
                Feather.OCTAGON,
                hit.map(it -> it.sentence() + ".").orElse(position),
                hit.map(it -> held ? position : "That was in " + it.when() + ".")
                        .orElse("The game's window waits too."));
    }
}
