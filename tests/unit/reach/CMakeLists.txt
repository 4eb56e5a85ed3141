handfast_tests(reach handfast::net handfast::os)
