package dev.espalier.editor.game.play;

import dev.espalier.editor.ui.tasks.UiFutures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The newest lines that the game printed. The UI is updated at most ten times a second, however much it prints. */
public final class GameOutput {
    private static final int MAX_LINES = 5000;
    private static final int BATCH_MILLIS = 100;
    private static final Pattern COLOURS = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");

    /** A line from the game, or a status line from the editor. */
    record Line(String text, boolean ours) {}

    private final ObservableList<Line> lines = FXCollections.observableArrayList();
    private final Deque<Line> waiting = new ArrayDeque<>();

    /** For the UI thread. */
    ObservableList<Line> lines() {
        return lines;
    }

    /** For the UI thread. */
    public List<String> text() {
        return lines.stream().map(Line::text).toList();
    }

    /** Any thread. */
    synchronized void add(String text, boolean ours) {
        if (waiting.isEmpty()) {
            UiFutures.delayed(BATCH_MILLIS).execute(this::flush);
        } else if (waiting.size() == MAX_LINES) {
            waiting.removeFirst();
        }
        waiting.add(new Line(COLOURS.matcher(text).replaceAll("").replace("\t", "    "), ours));
    }

    private synchronized List<Line> take() {
        List<Line> batch = new ArrayList<>(waiting);
        waiting.clear();
        return batch;
    }

    private void flush() {
        lines.addAll(take());
        if (lines.size() > MAX_LINES) {
            lines.remove(0, lines.size() - MAX_LINES);
        }
    }

    /** For the UI thread. */
    void clear() {
        take();
        lines.clear();
    }
}
