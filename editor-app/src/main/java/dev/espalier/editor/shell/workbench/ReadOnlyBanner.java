package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.ui.widgets.NoticeBanner;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.server.wire.DisconnectReason;
import java.util.Locale;
import java.util.OptionalLong;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** A banner that explains why a world cannot be edited at the moment. */
final class ReadOnlyBanner extends NoticeBanner {
    private final ClientSession session;
    private final boolean recording;
    private final Button present;

    ReadOnlyBanner(EditorDocument document) {
        super("banner");
        session = document.session();
        recording = document instanceof RecordingDocument;
        present = Widgets.button(Feather.SKIP_FORWARD, "Back to the present", session::showPresent);
        addButtons(present);
        session.past().addListener((property, before, now) -> update());
        session.info().addListener((property, before, now) -> {
            if (session.past().getValue().isPresent()) {
                update();
            }
        });
        session.link().subscribe(link -> update());
        session.editable().addListener((property, before, now) -> update());
    }

    private void update() {
        ConnectionState link = session.link().getValue();
        setShown(link != ConnectionState.UP || !session.editable().get());
        OptionalLong tick = session.past().getValue();
        Widgets.present(present, tick.isPresent() && !recording && link != ConnectionState.GONE);
        if (tick.isPresent() || recording) {
            say(
                    "past",
                    Feather.REWIND,
                    tick.isEmpty()
                            ? "A recording."
                            : String.format(Locale.ROOT, "Recorded tick %,d.", tick.getAsLong()),
                    recording
                            ? "Read-only. Drag the timeline to see another tick."
                            : link == ConnectionState.GONE
                                    ? "The game is gone. The Timeline has what is left of its recording."
                                    : whenIs(tick.getAsLong()));
            return;
        }
        switch (link) {
            case GONE -> sayGone();
            case STALLED ->
                say(
                        "warning",
                        Feather.CLOCK,
                        "The game is not reaching its sync point.",
                        "It may be in a menu, at a breakpoint, or hung. The tab continues when it does.");
            case UP -> say("info", Feather.LOCK, "Read-only.", "The game lets the editor look but not change.");
        }
    }

    /** A game that has been restored has recorded ticks after its own. */
    private String whenIs(long tick) {
        long now = session.info().getValue().tick();
        if (tick == now) {
            return "This is the game's current tick, as it was recorded. Go back to the present to edit it.";
        }
        return (tick < now
                        ? "This is the past, and read-only."
                        : "This is after the game's current tick, and read-only.")
                + wayBack();
    }

    private String wayBack() {
        var info = session.info().getValue();
        return info.capabilities().contains("restore") && !info.readOnly()
                ? " Restore, in the Timeline, takes the game back to it."
                : "";
    }

    private void sayGone() {
        String reason = session.game().ended().getNow("");
        if (DisconnectReason.ofRunningGame(reason)) {
            say(
                    "danger",
                    Feather.LOG_OUT,
                    Character.toUpperCase(reason.charAt(0)) + reason.substring(1) + ".",
                    "This is its last known state. The tab continues with the next world that this game serves.");
        } else {
            say(
                    "danger",
                    Feather.POWER,
                    "The game has exited.",
                    "This is its last known state. The tab reconnects when a world named "
                            + session.info().getValue().name() + " is back.");
        }
    }
}
