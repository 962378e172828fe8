package io.github.w3cs.tck.harness;

import io.github.w3cs.tck.testee.Feature;
import io.github.w3cs.wire.Capability;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The features without which a property is skipped. A method's replace its interface's; the default is a decoder. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Needs {
    String[] value() default Feature.DECODE;

    Capability[] capabilities() default {};
}
