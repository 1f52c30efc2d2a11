package dev.espalier.inspector.internal.agent.hooks;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Loads one adapter's package from the agent, linked against the game's copy of the engine. */
final class AdapterLoader extends ClassLoader {
    private static final ClassLoader AGENT = AdapterLoader.class.getClassLoader();

    /** The first word of the agent's packages, which relocation changes. */
    private static final String AGENT_ROOT = AdapterLoader.class.getName().replaceFirst("\\.inspector\\..*", ".");

    private final String adapterPackage;

    AdapterLoader(String adapterPackage, @Nullable ClassLoader game) {
        super("espalier-adapter", game);
        this.adapterPackage = adapterPackage + ".";
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(adapterPackage)) {
            return name.startsWith(AGENT_ROOT) ? Class.forName(name, false, AGENT) : super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name);
        }
    }

    private Class<?> define(String name) throws ClassNotFoundException {
        try (InputStream in = AGENT.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
