package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.HeldCrash;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.NoticeBanner;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Objects;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** A banner above the whole tab, while the game is held at an exception. */
final class CrashBanner extends NoticeBanner {
    private final WorldSession session;
    private final CrashModel model;
    private final HBox source = new HBox();
    private final Button undo;
    private final Tooltip whole = new Tooltip();

    CrashBanner(ClientSession session, CrashModel model) {
        super("crash-banner");
        this.session = session;
        this.model = model;
        source.setAlignment(Pos.CENTER);
        undo = Widgets.button("Undo last edit", "Undo the last edit", model::undo);
        Button resume = Widgets.button("Continue", "Drop the exception, and go on", model::resume);
        Button rethrow = Widgets.button(
                "Let it through", "Let the exception through, which usually ends the game", model::rethrow);
        undo.setId("crash-undo");
        resume.setId("crash-continue");
        rethrow.setId("crash-rethrow");
        addButtons(source, Widgets.enabledWhile(Widgets.row("frame-row", undo, resume, rethrow), session.editable()));
        whole.setWrapText(true);
        whole.setMaxWidth(640);
        Tooltip.install(getGraphic(), whole);
        session.history().state().subscribe(this::updateUndo);
        model.held.subscribe(this::update);
    }

    private void update(Optional<HeldCrash> held) {
        setShown(held.isPresent());
        held.map(HeldCrash::report).ifPresent(report -> {
            DebugEvent event = DebugEvent.of(report);
            source.getChildren().setAll(event.sourceLink(session));
            String message = Objects.toString(report.exception().message(), "");
            say("danger", Feather.ALERT_OCTAGON, event.headline() + ".", message.replaceAll("\\s+", " "));
            whole.setText(event.sentence());
        });
        updateUndo();
    }

    private void updateUndo() {
        Optional<String> step = model.undoable();
        Widgets.present(undo, step.isPresent());
        step.ifPresent(label -> Widgets.described(undo, "Undo " + label));
    }
}
