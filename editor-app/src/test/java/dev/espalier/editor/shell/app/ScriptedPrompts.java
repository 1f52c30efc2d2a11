package dev.espalier.editor.shell.app;

import dev.espalier.editor.document.files.UserPrompts;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Answers from a script, and cancels whatever the script does not cover. */
final class ScriptedPrompts implements UserPrompts {
    final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    final Queue<Path> files = new ConcurrentLinkedQueue<>();
    final List<String> asked = new CopyOnWriteArrayList<>();
    volatile Runnable whileAsking = () -> {};

    @Override
    public Answer ask(Question question) {
        asked.add(question.heading());
        whileAsking.run();
        return answers.isEmpty() ? Answer.CANCEL : answers.remove();
    }

    @Override
    public List<Path> filesToOpen(String title, Path folder) {
        return files.isEmpty() ? List.of() : List.of(files.remove());
    }

    @Override
    public Path folder(String title, Path start) {
        return files.poll();
    }

    @Override
    public Path fileToSave(String title, Path folder, String suggestedName) {
        return files.poll();
    }
}
