package dev.espalier.inspector.internal.engines.common;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Gives each method of a class to the visitor that a function chooses. */
public final class MethodsVisitor extends ClassVisitor {
    /** Returns null to skip a method. {@code next} writes the method, or is null where nothing is written. */
    @FunctionalInterface
    public interface Choice {
        @Nullable
        MethodVisitor of(int access, String name, String descriptor, @Nullable MethodVisitor next);
    }

    private final Choice choice;

    public MethodsVisitor(@Nullable ClassVisitor next, Choice choice) {
        super(Opcodes.ASM9, next);
        this.choice = choice;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        return choice.of(access, name, descriptor, super.visitMethod(access, name, descriptor, signature, exceptions));
    }
}
