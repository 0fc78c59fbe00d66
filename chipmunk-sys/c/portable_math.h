/* Read before every C file under the feature `portable-math`; the functions are in
 * portable_math.rs. sqrt, floor and ceil stay, since IEEE 754 fixes their results. */
#include <math.h>

#define acos cprs_libm_acos
#define atan2 cprs_libm_atan2
#define cos cprs_libm_cos
#define exp cprs_libm_exp
#define fmod cprs_libm_fmod
#define pow cprs_libm_pow
#define sin cprs_libm_sin

double acos(double x);
double atan2(double y, double x);
double cos(double x);
double exp(double x);
double fmod(double x, double y);
double pow(double base, double exponent);
double sin(double x);
