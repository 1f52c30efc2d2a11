package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Files that are read together.
 *
 * @param main the one that is opened, and leads to the others
 */
record Sample(String main, Map<String, byte[]> files) {
    static Sample of(String name, byte[] bytes) {
        return new Sample(name, Map.of(name, bytes));
    }

    /** Resources in one folder beside this class, the main one first. */
    static Sample stored(String folder, String... names) {
        Map<String, byte[]> files = new TreeMap<>();
        for (String name : names) {
            try (InputStream in = Sample.class.getResourceAsStream(folder + "/" + name)) {
                files.put(name, in.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return new Sample(names[0], files);
    }

    /** The smaller maps under {@code -Despalier.levels} whose names end so, with the tilesets and templates beside them. */
    static List<Sample> levels(String... endings) throws IOException {
        String folder = System.getProperty("espalier.levels", "");
        if (folder.isEmpty()) {
            return List.of();
        }
        List<Path> all;
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            all = files.filter(
                            file -> Files.isRegularFile(file) && file.toFile().length() < 100_000)
                    .sorted()
                    .toList();
        }
        List<Sample> samples = new ArrayList<>();
        for (Path map : all) {
            if (Stream.of(endings).anyMatch(map.toString()::endsWith)) {
                String text = Files.readString(map, ISO_8859_1);
                Map<String, byte[]> files = new TreeMap<>();
                for (Path file : all) {
                    String name = map.getParent().relativize(file).toString();
                    if (file.equals(map)
                            || (file.startsWith(map.getParent()) && !name.endsWith(".png") && text.contains(name))) {
                        files.put(name, Files.readAllBytes(file));
                    }
                }
                samples.add(new Sample(map.getFileName().toString(), files));
            }
        }
        return samples;
    }

    byte[] bytes() {
        return files.get(main);
    }

    Sample with(String name, byte[] bytes) {
        Map<String, byte[]> changed = new TreeMap<>(files);
        changed.put(name, bytes);
        return new Sample(main, changed);
    }

    /** Changes its text files one to three times, mostly in ways that their format allows. */
    Sample mutated(Dice dice) {
        Sample sample = this;
        for (int left = 1 + dice.below(3); left > 0; left--) {
            String name = dice.oneIn(3) ? main : dice.pick(List.copyOf(files.keySet()));
            byte[] bytes = sample.files.get(name);
            String text = new String(bytes, UTF_8);
            sample = sample.with(
                    name,
                    dice.oneIn(10)
                            ? ByteMutations.mutate(bytes, dice)
                            : (text.startsWith("{")
                                            ? JsonMutations.mutate(text, dice)
                                            : text.startsWith("<")
                                                    ? XmlMutations.mutate(text, dice)
                                                    : TextMutations.lines(text, dice))
                                    .getBytes(UTF_8));
        }
        return sample;
    }

    /** Gives the main file. */
    Path writeTo(Path folder) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
        return folder.resolve(main);
    }

    void deleteFrom(Path folder) throws IOException {
        for (String name : files.keySet()) {
            Files.delete(folder.resolve(name));
        }
    }
}
